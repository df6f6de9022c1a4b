package dev.sepia.gateway.connection.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * The authorization server that protects an MCP server, as discovery found it.
 *
 * @param resource what its tokens are for (RFC 8707)
 */
public record Provider(
        String issuer,
        URI authorizationEndpoint,
        URI tokenEndpoint,
        @Nullable URI revocationEndpoint,
        URI resource) {
    /** Whether a client's secret, a code or a token would go to the same place under both. */
    public boolean isSameServerAs(Provider other) {
        return issuer.equals(other.issuer)
                && authorizationEndpoint.equals(other.authorizationEndpoint)
                && tokenEndpoint.equals(other.tokenEndpoint);
    }

    /** Names the issuer in Sepia's own URLs. */
    String key() {
        return Hashing.sha256().hashString(issuer, UTF_8).toString().substring(0, 32);
    }
}
