package dev.sepia.core.credential;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.installation.InstallationMode;
import dev.sepia.core.sealing.Vault;
import dev.sepia.core.storage.Names;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Stores, replaces and revokes credentials. Members see their names, and nothing here returns a value. */
@Service
@Transactional
public class ProviderConnections {
    private static final int MAXIMUM_LIVE = 1000;

    /** Every plan of the Workspace is offered all of these. */
    private static final int MAXIMUM_FOR_DOWNLOADS = 100;

    private static final String STORE_AGAIN = "Store a new one.";

    private final ProviderConnectionRepository connections;
    private final Vault vault;
    private final Audit audit;
    private final InstallationMode mode;

    ProviderConnections(ProviderConnectionRepository connections, Vault vault, Audit audit, InstallationMode mode) {
        this.connections = connections;
        this.vault = vault;
        this.audit = audit;
        this.mode = mode;
    }

    /** Without a {@code displayName}, the connection goes by its id. */
    public record Request(
            @Nullable String displayName,
            Purpose purpose,
            @Nullable String authMode,
            Material material) {}

    public ProviderConnection create(Caller caller, WorkspaceId workspace, Request request) {
        caller.require(Action.ADMINISTER, workspace);
        Purpose purpose = request.purpose();
        if (purpose.scope() != null) {
            purpose.scope().requireAllowedIn(mode);
        }
        Material material = purpose.accept(request.material(), request.authMode());
        ProviderConnectionId id = ProviderConnectionId.next();
        String name = Names.label("displayName", requireNonNullElse(request.displayName(), id.value()));
        requireRoom(workspace, name, purpose);

        Instant now = Instant.now();
        ProviderConnection created = connections.insert(new ProviderConnection(
                id,
                workspace,
                name,
                purpose,
                material.contents(),
                1,
                ProviderConnection.Status.PENDING,
                caller.principalId(),
                now,
                now));
        vault.put(created.sealedName(), material);
        return audited(caller, "connection.created", created);
    }

    public ProviderConnection get(Caller caller, ProviderConnectionId id) {
        return get(caller, Action.READ, id);
    }

    public Page<ProviderConnection> list(
            Caller caller, WorkspaceId workspace, boolean providersOnly, PageRequest page) {
        caller.require(Action.READ, workspace);
        return page.of(connections.list(workspace, providersOnly, page.after(), page.rows()), ProviderConnection::id);
    }

    /** Replaces every value and file. A waiting plan that was made with the old ones can no longer be applied. */
    public ProviderConnection replace(Caller caller, ProviderConnectionId id, Material given) {
        ProviderConnection connection = lock(caller, id);
        connection.requireLive(STORE_AGAIN);
        Material material = connection.purpose().accept(given, null);
        if (material.equals(vault.get(connection.sealedName(), Material.class))) {
            // A job that sends the same values every hour must not outdate every plan.
            return audited(caller, "connection.replaced", connection);
        }
        vault.put(connection.sealedName(), material);
        return audited(caller, "connection.replaced", connections.update(connection.holding(material)));
    }

    /** Checks that the values can be unsealed and are complete. It contacts no server: only a Run does. */
    public ProviderConnection test(Caller caller, ProviderConnectionId id) {
        ProviderConnection connection = lock(caller, id);
        connection.requireLive(STORE_AGAIN);
        var _ = connection.purpose().accept(vault.get(connection.sealedName(), Material.class), null);
        return connections.update(connection.verify());
    }

    /** Deletes the values. Bindings stay, so that their Capsules refuse to plan and do not run half signed in. */
    public ProviderConnection revoke(Caller caller, ProviderConnectionId id) {
        ProviderConnection connection = lock(caller, id);
        if (connection.isRevoked()) {
            return connection;
        }
        vault.delete(connection.sealedName());
        return audited(caller, "connection.revoked", connections.update(connection.revoke()));
    }

    private ProviderConnection get(Caller caller, Action action, ProviderConnectionId id) {
        ProviderConnection connection = connections
                .find(id)
                .orElseThrow(() -> ErrorCode.NOT_FOUND.exception("There is no credential " + id + "."));
        caller.require(action, connection.workspaceId());
        return connection;
    }

    private ProviderConnection lock(Caller caller, ProviderConnectionId id) {
        return connections.lock(get(caller, Action.ADMINISTER, id).id());
    }

    private void requireRoom(WorkspaceId workspace, String name, Purpose purpose) {
        var _ = connections.lockWorkspace(workspace);
        List<ProviderConnection> live = connections.live(workspace);
        for (ProviderConnection other : live) {
            boolean sameName = other.displayName().equalsIgnoreCase(name);
            if (sameName || other.purpose().competesWith(purpose)) {
                throw ErrorCode.ALREADY_EXISTS.exception(
                        "The credential %s (%s) %s already. Replace its values, or revoke it first."
                                .formatted(
                                        other.displayName(),
                                        other.id(),
                                        sameName ? "has that name" : "serves " + purpose.scope()));
            }
        }
        long forDownloads =
                live.stream().filter(other -> other.purpose().scope() != null).count();
        if (live.size() >= MAXIMUM_LIVE || (purpose.scope() != null && forDownloads >= MAXIMUM_FOR_DOWNLOADS)) {
            throw ErrorCode.RESOURCE_EXHAUSTED.exception(
                    "A Workspace may have %d credentials, and %d of them for Git and registries. Revoke those that are not in use."
                            .formatted(MAXIMUM_LIVE, MAXIMUM_FOR_DOWNLOADS));
        }
    }

    private ProviderConnection audited(Caller caller, String action, ProviderConnection connection) {
        audit.record(
                connection.workspaceId(),
                caller.principalId(),
                action,
                connection.id(),
                Map.of(
                        "displayName", connection.displayName(),
                        "purpose", connection.purpose(),
                        "revision", connection.revision()));
        return connection;
    }
}
