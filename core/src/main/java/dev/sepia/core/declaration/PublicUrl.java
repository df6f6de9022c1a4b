package dev.sepia.core.declaration;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.json.Fields;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** A URL that can be shown to anyone: absolute, HTTP or HTTPS, and free of credentials. */
public final class PublicUrl {
    private static final int MAXIMUM_LENGTH = 2048;
    private static final int HIGHEST_PORT = 65_535;
    private static final Pattern CREDENTIAL_PARAMETER = Pattern.compile(
            "auth|(?:proxy)?authorization|(?:access|bearer|refresh|session|xamzsecurity)?token|(?:client)?secret"
                    + "|(?:x?api|access|private|signing)key|(?:set)?cookie|credential(?:s|value)?|jwt|passw(?:or)?d"
                    + "|session(?:id)?|sig(?:nature)?|x(?:amz|goog)(?:credential|signature)");

    private PublicUrl() {}

    public static boolean isValid(String url) {
        try {
            check("url", url);
            return true;
        } catch (SepiaException _) {
            return false;
        }
    }

    public static void check(String field, String url) {
        var _ = parse(field, StringNode.valueOf(url));
    }

    public static URI parse(String field, JsonNode value) {
        String text = value.stringValue("");
        if (text.length() > MAXIMUM_LENGTH) {
            throw Fields.invalid(field, "is longer than " + MAXIMUM_LENGTH + " characters");
        }
        URI url;
        try {
            url = new URI(text);
        } catch (URISyntaxException _) {
            throw malformed(field);
        }
        boolean web = "https".equalsIgnoreCase(url.getScheme()) || "http".equalsIgnoreCase(url.getScheme());
        if (!web || url.getHost() == null || url.getPort() == 0 || url.getPort() > HIGHEST_PORT) {
            throw malformed(field);
        }
        if (url.getRawUserInfo() != null || hasCredential(url.getRawQuery()) || hasCredential(url.getRawFragment())) {
            throw Fields.invalid(field, "must not carry a user name, password or token");
        }
        return url;
    }

    private static boolean hasCredential(@Nullable String parameters) {
        return parameters != null
                && Splitter.onPattern("[&?;]")
                        .splitToStream(parameters)
                        .map(parameter -> parameter.split("=", 2))
                        .filter(pair -> pair.length == 2 && !pair[1].isEmpty())
                        .map(pair -> URLDecoder.decode(pair[0], UTF_8)
                                .toLowerCase(Locale.ROOT)
                                .replaceAll("[^a-z0-9]", ""))
                        .anyMatch(CREDENTIAL_PARAMETER.asMatchPredicate());
    }

    private static SepiaException malformed(String field) {
        return Fields.invalid(
                field, "must be a URL such as https://host/path, with no spaces and an international host in punycode");
    }
}
