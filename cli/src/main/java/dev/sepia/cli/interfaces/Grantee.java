package dev.sepia.cli.interfaces;

import static java.util.Objects.requireNonNull;

import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

/** Whom a binding is for: one member, or a role. */
final class Grantee {
    @Option(names = "--principal", paramLabel = "WHO", required = true, description = "A member's name, address or id.")
    @Nullable
    String principal;

    @Option(
            names = "--role",
            paramLabel = "ROLE",
            required = true,
            description = "Everyone with this role or a higher one.")
    @Nullable
    String role;

    ObjectNode subjectRef(Session session) {
        return principal != null
                ? Json.object().put("kind", "Principal").put("id", session.principalId(principal))
                : Json.object()
                        .put("kind", "Role")
                        .put("id", requireNonNull(role).strip().toLowerCase(Locale.ROOT));
    }
}
