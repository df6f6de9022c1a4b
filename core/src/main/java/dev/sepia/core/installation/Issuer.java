package dev.sepia.core.installation;

import com.google.common.base.CharMatcher;
import dev.sepia.core.error.ErrorCode;
import java.net.URI;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** The name under which Sepia signs tokens: its public URL. An installation that has none issues no tokens. */
@Component
public final class Issuer {
    public static final String MISSING =
            "No issuer is configured. An operator must set SEPIA_PUBLIC_URL on every server and worker.";

    private static final String ORIGIN = "https://[^/?#@\\s]+|http://(?:localhost|127\\.0\\.0\\.1|\\[::1])(?::\\d+)?";

    private final @Nullable String url;

    public Issuer(@Value("${sepia.public-url:}") String setting) {
        String origin = CharMatcher.is('/')
                .trimTrailingFrom(setting.strip())
                .toLowerCase(Locale.ROOT)
                .replaceFirst("^(https://.*):443$|^(http://.*):80$", "$1$2");
        if (!origin.isEmpty() && (!origin.matches(ORIGIN) || URI.create(origin).getHost() == null)) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "SEPIA_PUBLIC_URL must be an origin with no path, such as https://sepia.example.test. Only loopback may use http://.");
        }
        url = origin.isEmpty() ? null : origin;
    }

    /** An origin in lower case, with no trailing slash. */
    public Optional<String> url() {
        return Optional.ofNullable(url);
    }

    public String require() {
        return url().orElseThrow(() -> ErrorCode.FAILED_PRECONDITION.exception("issuer_missing", MISSING));
    }
}
