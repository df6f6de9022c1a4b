package dev.sepia.gateway.connection;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.installation.Issuer;
import dev.sepia.core.json.Fields;
import dev.sepia.core.json.Json;
import dev.sepia.core.outbound.OutboundGuard;
import dev.sepia.core.secret.SecretMask;
import dev.sepia.core.secret.SecretScanner;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Checks the URL that an admin has typed. It is stored in the clear and shown to members, so it may hold no secret. */
@Component
class ServerUrls {
    private static final int MAX_LENGTH = 2000;
    /** The scanner knows the longer names. */
    private static final Pattern SECRET_PARAMETER = Pattern.compile("(?i)(^|&)key=");

    private final OutboundGuard guard;
    private final Issuer sepia;

    ServerUrls(OutboundGuard guard, Issuer sepia) {
        this.guard = guard;
        this.sepia = sepia;
    }

    URI checked(@Nullable String typed) {
        URI url = parse(Fields.required("url", typed).strip());
        guard.requireEndpoint(url);
        String query = url.getRawQuery() == null ? "" : "?" + url.getRawQuery();
        if (url.getRawUserInfo() != null
                || SECRET_PARAMETER
                        .matcher(requireNonNullElse(url.getQuery(), ""))
                        .find()
                || SecretScanner.scan("url", Json.MAPPER.stringNode(url.toString()), SecretMask.of(List.of()))
                        .isPresent()) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "url holds a credential, and every member can read it. Give the credential as a header.");
        }
        String origin = (url.getScheme() + "://" + url.getRawAuthority())
                .toLowerCase(Locale.ROOT)
                .replaceFirst("^(https://.*):443$", "$1");
        if (sepia.url().filter(origin::equals).isPresent()) {
            throw ErrorCode.INVALID_ARGUMENT.exception("url is Sepia's own. A Connection is for a server elsewhere.");
        }
        return URI.create(origin + url.getRawPath() + query);
    }

    private static URI parse(String text) {
        try {
            if (text.length() <= MAX_LENGTH) {
                return URI.create(new URI(text).toASCIIString());
            }
        } catch (URISyntaxException _) {
            // Its message would repeat the text, which may hold a credential.
        }
        throw ErrorCode.INVALID_ARGUMENT.exception(
                "url must be a URL of at most %d characters, such as https://mcp.example.test/mcp."
                        .formatted(MAX_LENGTH));
    }
}
