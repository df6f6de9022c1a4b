package dev.sepia.gateway.connection;

import dev.sepia.gateway.connection.oauth.OAuthClient;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * A server that has answered, and the way in that Sepia has found.
 *
 * @param secret the header's value, or the client's secret
 */
public record Target(
        URI url,
        @Nullable String headerName,
        @Nullable OAuthClient oauth,
        @Nullable String secret) {
    @Override
    public String toString() {
        return url.toString();
    }
}
