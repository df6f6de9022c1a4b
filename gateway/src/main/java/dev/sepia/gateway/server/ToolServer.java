package dev.sepia.gateway.server;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.interfaces.BindingId;
import dev.sepia.core.interfaces.Owner;
import dev.sepia.core.interfaces.Provenance;
import dev.sepia.core.run.RunId;
import dev.sepia.gateway.upstream.Credentials;
import java.net.URI;
import java.util.Optional;

/**
 * A server as one caller may use it, as the ledger had it when it was read.
 *
 * @param name its prefix, from {@link ServerNames}
 * @param revision moves when sessions and lists must not be used any longer
 * @param statelessFirst whether it is expected to speak the stateless revision
 * @param seesWhoCalls whether its credentials are the caller's own, so that it may list other tools to other people
 * @param subject the caller, as the server may know it
 * @param followsAccessVersion whether only a change of an Interface or a binding can end or alter this caller's use
 */
public record ToolServer(
        String id,
        String name,
        WorkspaceId workspace,
        URI endpoint,
        long revision,
        boolean statelessFirst,
        Origin origin,
        PrincipalId subject,
        boolean seesWhoCalls,
        boolean followsAccessVersion,
        Credentials credentials) {
    public sealed interface Origin {}

    /**
     * An Interface. Its tools are trusted as they are when first seen.
     *
     * @param endpoint where the value of its endpoint came from
     */
    public record Declared(Owner owner, BindingId binding, Provenance endpoint) implements Origin {}

    /** A server that Sepia did not deploy. Each of its tools waits for review. */
    public record External() implements Origin {}

    /** Those who are shown the same tools have the same viewer. */
    public String viewer() {
        return seesWhoCalls ? subject.value() : "";
    }

    /** Completes "The server ...", as the reason of a {@code ServerFailure} does. */
    public String sentence(String predicate) {
        return "The server %s %s.".formatted(name, predicate);
    }

    /** The apply whose Output gave the endpoint. */
    public Optional<RunId> run() {
        return origin instanceof Declared declared
                ? Optional.ofNullable(declared.endpoint().runId())
                : Optional.empty();
    }
}
