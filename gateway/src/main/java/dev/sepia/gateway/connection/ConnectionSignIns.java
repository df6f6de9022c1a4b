package dev.sepia.gateway.connection;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Scope;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.gateway.connection.oauth.CodeFlow;
import dev.sepia.gateway.connection.oauth.Discovered;
import dev.sepia.gateway.connection.oauth.IssuedTokens;
import dev.sepia.gateway.connection.oauth.OAuthClient;
import dev.sepia.gateway.connection.oauth.ProviderDiscovery;
import dev.sepia.gateway.connection.oauth.ScopeSet;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/** Signs a person in to a Connection's server, and out again. */
@Service
public class ConnectionSignIns {
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    private final Connections connections;
    private final SignInTable table;
    private final ConnectionVault vault;
    private final ServerProbe probe;
    private final ProviderDiscovery discovery;
    private final CodeFlow flow;
    private final ConnectionEvents events;
    private final TransactionTemplate transactions;

    ConnectionSignIns(
            Connections connections,
            SignInTable table,
            ConnectionVault vault,
            ServerProbe probe,
            ProviderDiscovery discovery,
            CodeFlow flow,
            ConnectionEvents events,
            TransactionTemplate transactions) {
        this.connections = connections;
        this.table = table;
        this.vault = vault;
        this.probe = probe;
        this.discovery = discovery;
        this.flow = flow;
        this.events = events;
        this.transactions = transactions;
    }

    /** A sign-in under way. It is kept, sealed, in the session of the browser that began it, and so works in no other. */
    public record Pending(
            ConnectionId connection,
            long revision,
            URI location,
            URI callback,
            CodeFlow.Started started,
            Instant expiresAt) {}

    /** The Connection, if the caller can sign in to it. */
    public Connection open(Caller caller, ConnectionId id) {
        Connection connection = connections.get(caller, id);
        var _ = connection.clientFor(caller);
        return connection;
    }

    /** Asks for what the server wants today, and for all that the person has granted or been found to lack. */
    public Pending begin(Caller caller, ConnectionId id) {
        Connection connection = connections.get(caller, id);
        OAuthClient client = connection.clientFor(caller);
        Discovered server = discovery
                .discover(connection.url(), probe.knock(connection.url(), Map.of()))
                .filter(found -> client.at(found.provider()).sharesTokensWith(client))
                .orElseThrow(() -> ErrorCode.FAILED_PRECONDITION.exception(
                        "authorization_server_changed",
                        "%1$s no longer signs people in as it did when it was added. An admin can accept that with `sepia connections update %1$s`."
                                .formatted(connection.name())));
        SignIn earlier = connection.signIn();
        var started = CodeFlow.Started.with(
                server,
                earlier == null
                        ? server.scopes()
                        : server.scopes().and(earlier.scopes()).and(earlier.missingScopes()));
        return new Pending(
                id,
                connection.revision(),
                started.location(client),
                client.redirectUri(),
                started,
                Instant.now().plus(PATIENCE));
    }

    /** Takes the answer that the browser has brought to this path, and keeps the tokens. */
    public Connection finish(Caller caller, Optional<Pending> begun, String path, Map<String, List<String>> answer) {
        Pending pending = begun.filter(it ->
                        it.callback().getPath().equals(path) && it.expiresAt().isAfter(Instant.now()))
                .orElseThrow(() -> ErrorCode.NOT_FOUND.exception(
                        "This browser has no such sign-in under way, or it has expired. Start again."));
        Connection connection = open(caller, pending.connection());
        if (connection.revision() != pending.revision()) {
            throw ErrorCode.CONFLICT.exception(
                    "An admin has changed %s since you began. Start again.".formatted(connection.name()));
        }
        IssuedTokens tokens = flow.finish(vault.clientOf(connection), pending.started(), answer);
        transactions.executeWithoutResult(_ -> {
            connections.requireUnchanged(caller, connection);
            ScopeSet granted = tokens.scopes().isEmpty() ? pending.started().scopes() : tokens.scopes();
            Instant endsAt = tokens.refresh() == null ? tokens.expiresAt() : null;
            vault.putTokens(table.insert(connection, caller.principalId(), granted, endsAt), tokens);
            events.record(caller.principalId(), "signed_in", connection);
        });
        return connections.get(caller, connection.id());
    }

    /** A sign-in can end with the first use of its token. */
    public void requireSignedIn(Caller caller, ConnectionId id) {
        Connection connection = connections.get(caller, id);
        if (connection.signIn() == null) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "%s turned down the token that you were just given. Check that your account may use it, and sign in again."
                            .formatted(connection.name()));
        }
    }

    /** Deletes the caller's tokens, and then asks the authorization server to revoke them. */
    public Connection signOut(Caller caller, ConnectionId id) {
        Connection connection = connections.get(caller, id);
        caller.requireScope(Scope.WRITE);
        SignIn signIn = connection.signIn();
        if (signIn != null) {
            Optional<IssuedTokens> tokens = vault.tokensOf(signIn);
            transactions.executeWithoutResult(_ -> {
                if (table.delete(signIn)) {
                    events.record(caller.principalId(), "signed_out", connection);
                }
            });
            tokens.ifPresent(held -> flow.revoke(vault.clientOf(connection), held));
        }
        return connections.get(caller, id);
    }
}
