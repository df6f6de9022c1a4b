package dev.sepia.gateway.connection;

import static java.util.Objects.requireNonNull;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.sealing.GatewayVault;
import dev.sepia.core.sealing.SealedName;
import dev.sepia.gateway.connection.oauth.ClientRegistrations;
import dev.sepia.gateway.connection.oauth.IssuedTokens;
import dev.sepia.gateway.connection.oauth.OAuthClient;
import java.util.Optional;
import org.springframework.stereotype.Component;

/**
 * The secrets of Connections. Each is stored under the revision that it belongs to, so a session that still has an
 * earlier URL finds nothing to send there.
 */
@Component
class ConnectionVault {
    private final GatewayVault vault;

    ConnectionVault(GatewayVault vault) {
        this.vault = vault;
    }

    void putSecret(Connection connection, String secret) {
        vault.put(secret(connection), secret);
    }

    String secretOf(Connection connection) {
        return vault.find(secret(connection), String.class)
                .orElseThrow(() -> ErrorCode.CONFLICT.exception(
                        "An admin has just changed or removed %s. Try again.".formatted(connection.name())));
    }

    ClientRegistrations.Registered clientOf(Connection connection) {
        OAuthClient client = requireNonNull(connection.oauth());
        return new ClientRegistrations.Registered(client, client.hasSecret() ? secretOf(connection) : null);
    }

    void deleteSecret(Connection connection) {
        vault.delete(secret(connection));
    }

    void putTokens(SignIn signIn, IssuedTokens tokens) {
        vault.put(tokens(signIn), tokens);
    }

    /** Empty once the sign-in has ended: the ledger deletes its tokens with it. */
    Optional<IssuedTokens> tokensOf(SignIn signIn) {
        return vault.find(tokens(signIn), IssuedTokens.class);
    }

    private static SealedName secret(Connection connection) {
        return new SealedName("mcp-secret/" + connection.revision());
    }

    private static SealedName tokens(SignIn signIn) {
        return new SealedName("mcp-tokens/" + signIn.revision());
    }
}
