package dev.sepia.gateway.connection;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Role;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.storage.Names;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import dev.sepia.gateway.server.ServerNames;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionTemplate;

/** Adds, changes and removes a Workspace's Connections. Members read them, and admins change them. */
@Service
public class Connections {
    static final int MOST_PER_WORKSPACE = 100;
    private static final int MAX_NAME = 32;
    /** Stands for the owner in a claim to a prefix. The capital letter keeps it from being a Capsule's name. */
    private static final String OWNER = "External";

    private final ConnectionTable table;
    private final SignInTable signIns;
    private final ConnectionVault vault;
    private final Targets targets;
    private final ServerNames prefixes;
    private final ConnectionEvents events;
    private final TransactionTemplate transactions;

    Connections(
            ConnectionTable table,
            SignInTable signIns,
            ConnectionVault vault,
            Targets targets,
            ServerNames prefixes,
            ConnectionEvents events,
            TransactionTemplate transactions) {
        this.table = table;
        this.signIns = signIns;
        this.vault = vault;
        this.targets = targets;
        this.prefixes = prefixes;
        this.events = events;
        this.transactions = transactions;
    }

    /** Oldest first. */
    public Page<Connection> list(Caller caller, WorkspaceId workspace, PageRequest page) {
        caller.require(Action.READ, workspace);
        return page.of(
                caller.usesPersonalBindings() ? table.list(caller, workspace, page.after(), page.rows()) : List.of(),
                Connection::id);
    }

    public Connection get(Caller caller, ConnectionId id) {
        return table.find(caller, id)
                .filter(found -> caller.may(Action.READ, found.workspaceId()) && caller.usesPersonalBindings())
                .orElseThrow(() -> ErrorCode.NOT_FOUND.exception(
                        "There is no such Connection. `sepia connections list` shows them."));
    }

    /** Stores what {@link Targets#find} has found. */
    @Transactional
    public ConnectionId add(
            Caller caller, WorkspaceId workspace, @Nullable String typedName, @Nullable Role role, Target target) {
        caller.requireToChangeInterfaces(workspace);
        String name = Names.slug("name", typedName, MAX_NAME);
        table.lock(workspace);
        List<String> taken = table.names(workspace);
        if (taken.contains(name)) {
            throw ErrorCode.ALREADY_EXISTS.exception(
                    "A Connection is named %s already. Update it, or choose another name.".formatted(name));
        }
        if (taken.size() >= MOST_PER_WORKSPACE) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "A Workspace may have %d Connections. Remove one first.".formatted(MOST_PER_WORKSPACE));
        }
        ConnectionId id = table.insert(
                caller,
                workspace,
                name,
                prefixes.claim(workspace, OWNER, name),
                requireNonNullElse(role, Role.MEMBER),
                target);
        return seal(caller, id, target, "added").id();
    }

    /** Finds the way in anew. Everybody signs in again if the URL, the authorization server or the client has changed. */
    public Connection update(Caller caller, ConnectionId id, ServerSettings settings) {
        Connection earlier = toChange(caller, id);
        Target target = targets.findAgain(earlier, settings);
        return requireNonNull(transactions.execute(_ -> {
            requireUnchanged(caller, earlier);
            if (!earlier.keepsSignInsWith(target)) {
                signIns.deleteAll(id);
            }
            vault.deleteSecret(earlier);
            table.setTarget(id, target);
            return seal(caller, id, target, "updated");
        }));
    }

    @Transactional
    public Connection setRole(Caller caller, ConnectionId id, Role role) {
        table.setRole(toChange(caller, id).id(), role);
        Connection changed = get(caller, id);
        events.record(caller.principalId(), "updated", changed);
        return changed;
    }

    /** Deletes its secret and everybody's tokens too. */
    @Transactional
    public Connection remove(Caller caller, ConnectionId id) {
        Connection connection = toChange(caller, id);
        requireUnchanged(caller, connection);
        table.delete(id);
        vault.deleteSecret(connection);
        events.record(caller.principalId(), "removed", connection);
        return connection;
    }

    /** It then stays so until the transaction ends. */
    void requireUnchanged(Caller caller, Connection read) {
        table.lock(read.workspaceId());
        if (get(caller, read.id()).revision() != read.revision()) {
            throw ErrorCode.CONFLICT.exception("An admin has changed %s meanwhile. Try again.".formatted(read.name()));
        }
    }

    private Connection toChange(Caller caller, ConnectionId id) {
        Connection connection = get(caller, id);
        caller.requireToChangeInterfaces(connection.workspaceId());
        return connection;
    }

    private Connection seal(Caller caller, ConnectionId id, Target target, String event) {
        Connection stored = get(caller, id);
        Optional.ofNullable(target.secret()).ifPresent(secret -> vault.putSecret(stored, secret));
        events.record(caller.principalId(), event, stored);
        return stored;
    }
}
