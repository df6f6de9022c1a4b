package dev.sepia.core.credential;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.change.Privilege;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.installconfig.InstallSettings;
import dev.sepia.core.plan.GuardedInput;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Which connections a Capsule's Runs get. Admins decide; having any is a privilege, and they are an input of every plan. */
@Service
public class ProviderBindings implements Privilege, GuardedInput {
    static final String GUARD_NAME = "provider_bindings";

    private static final int MAXIMUM = 16;

    private final ProviderConnectionRepository connections;
    private final Capsules capsules;
    private final Audit audit;

    ProviderBindings(ProviderConnectionRepository connections, Capsules capsules, Audit audit) {
        this.connections = connections;
        this.capsules = capsules;
        this.audit = audit;
    }

    public List<ProviderConnection> get(Caller caller, CapsuleId id) {
        return connections.boundTo(capsules.get(caller, id).id());
    }

    /** Replaces all of the Capsule's bindings. */
    @Transactional
    public void set(Caller caller, CapsuleId id, List<ProviderBinding> bindings) {
        Capsule capsule = capsules.lock(caller, Action.ADMINISTER, id);
        capsule.requireIdle();
        if (bindings.size() > MAXIMUM) {
            throw ErrorCode.RESOURCE_EXHAUSTED.exception("A Capsule may have " + MAXIMUM + " provider bindings.");
        }
        List<ProviderConnection> wanted = bindings.stream()
                .map(binding -> bindable(capsule.workspaceId(), binding))
                .distinct()
                .toList();
        requireNoClash(wanted);

        connections.unbindAll(id);
        wanted.forEach(connection -> connections.bind(id, connection.id()));
        audit.record(
                capsule.workspaceId(),
                caller.principalId(),
                "provider_bindings.set",
                id,
                Map.of(
                        "connectionIds",
                        wanted.stream().map(ProviderConnection::id).toList()));
    }

    @Override
    public Optional<String> heldBy(Capsule capsule, InstallSettings settings) {
        return connections.boundTo(capsule.id()).isEmpty() ? Optional.empty() : Optional.of("has provider credentials");
    }

    @Override
    public String name() {
        return GUARD_NAME;
    }

    @Override
    public String fingerprint(Capsule capsule) {
        return fingerprintOf(connections.boundTo(capsule.id()));
    }

    static String fingerprintOf(List<ProviderConnection> bound) {
        return bound.stream()
                .map(connection -> connection.id() + "@" + connection.revision())
                .collect(Collectors.joining(" "));
    }

    /** A Run has one environment, so two connections that set the same name would leave it to chance which account is used. */
    static void requireNoClash(List<ProviderConnection> bound) {
        Map<String, ProviderConnection> owners = new HashMap<>();
        for (ProviderConnection connection : bound) {
            Material.Contents contents = connection.contents();
            for (String name : Iterables.concat(
                    contents.envNames(), Lists.transform(contents.fileNames(), file -> "the file " + file))) {
                ProviderConnection other = owners.put(name, connection);
                if (other != null) {
                    throw ErrorCode.FAILED_PRECONDITION.exception(
                            "connections_clash",
                            ("The credentials %s and %s both set %s. Bind one of them, or pass the second account's"
                                            + " values as TF_VAR_ variables.")
                                    .formatted(other.displayName(), connection.displayName(), name));
                }
            }
        }
    }

    private ProviderConnection bindable(WorkspaceId workspace, ProviderBinding binding) {
        ProviderConnection connection = connections
                .find(binding.connectionId())
                .filter(found -> found.workspaceId().equals(workspace))
                .orElseThrow(() -> ErrorCode.NOT_FOUND.exception(
                        "This Workspace has no credential " + binding.connectionId() + "."));
        connection.requireLive("Bind another.");
        Purpose purpose = connection.purpose();
        if (purpose.kind() != Purpose.Kind.PROVIDER) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "The credential %s cannot be bound. Every download from %s uses it, and no module gets it."
                            .formatted(connection.displayName(), purpose.scope()));
        }
        if (binding.provider() != null && !purpose.serves(binding.provider())) {
            throw ErrorCode.INVALID_ARGUMENT.exception("The credential %s is for the provider %s, not for %s."
                    .formatted(connection.displayName(), purpose.provider(), binding.provider()));
        }
        return connection;
    }
}
