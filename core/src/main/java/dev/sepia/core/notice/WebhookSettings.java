package dev.sepia.core.notice;

import com.google.common.io.BaseEncoding;
import dev.sepia.core.error.ErrorCode;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where notices go. Some receivers put a secret into the URL, so neither value is ever shown.
 *
 * @param secret in the form of Standard Webhooks: base64, with or without {@code whsec_} before it
 */
@ConfigurationProperties("sepia.webhook")
public record WebhookSettings(
        @DefaultValue("") String url, @DefaultValue("") String secret) {
    private static final int SHORTEST_SECRET_BYTES = 24;

    public WebhookSettings {
        url = url.strip();
        secret = secret.strip().replaceFirst("^whsec_", "");
        if (!url.isEmpty() && !isUrl(url)) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "SEPIA_WEBHOOK_URL must be a URL such as https://hooks.example.test/sepia, with no user name in it.");
        }
        if (!url.isEmpty() && !isKey(secret)) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "Set SEPIA_WEBHOOK_SECRET to at least 24 random bytes in base64, as `openssl rand -base64 32` prints them.");
        }
    }

    public Optional<URI> endpoint() {
        return url.isEmpty() ? Optional.empty() : Optional.of(URI.create(url));
    }

    @Override
    public String toString() {
        return "WebhookSettings[]";
    }

    private static boolean isUrl(String url) {
        try {
            var parsed = new URI(url);
            return parsed.getHost() != null && parsed.getUserInfo() == null;
        } catch (URISyntaxException _) {
            return false;
        }
    }

    private static boolean isKey(String secret) {
        return BaseEncoding.base64().canDecode(secret)
                && BaseEncoding.base64().decode(secret).length >= SHORTEST_SECRET_BYTES;
    }
}
