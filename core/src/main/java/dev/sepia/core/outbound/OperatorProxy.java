package dev.sepia.core.outbound;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The operator's own HTTP proxy. {@code credentials} is {@code user:password}. */
public record OperatorProxy(String host, int port, @Nullable String credentials) {
    static OperatorProxy parse(String url) {
        try {
            URI uri = new URI(url.contains("://") ? url.strip() : "http://" + url.strip());
            if (!"http".equalsIgnoreCase(uri.getScheme()) || uri.getHost() == null) {
                throw malformed();
            }
            return new OperatorProxy(uri.getHost(), uri.getPort() < 0 ? 80 : uri.getPort(), uri.getUserInfo());
        } catch (URISyntaxException _) {
            // The cause would quote the password.
            throw malformed();
        }
    }

    private static IllegalArgumentException malformed() {
        return new IllegalArgumentException("sepia.outbound.proxy must look like http://[user:password@]host:port.");
    }

    /** The value of the {@code Proxy-Authorization} header. */
    public Optional<String> authorization() {
        return Optional.ofNullable(credentials)
                .map(pair -> "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(StandardCharsets.UTF_8)));
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
