package dev.sepia.core.oauth;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a client may have a browser sent with a code: HTTPS, the person's own machine, or an app's own scheme. */
public final class RedirectUris {
    private static final int MAXIMUM_COUNT = 20;
    private static final int MAXIMUM_LENGTH = 2048;
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[::1]");
    private static final Set<String> BROWSER_SCHEMES = Set.of(
            "about", "blob", "data", "file", "filesystem", "ftp", "javascript", "vbscript", "view-source", "ws", "wss");

    private RedirectUris() {}

    public static List<String> checked(@Nullable List<String> uris) {
        if (uris == null || uris.isEmpty() || uris.size() > MAXIMUM_COUNT) {
            throw invalid("A client needs 1 to " + MAXIMUM_COUNT + " redirect URIs.");
        }
        for (int index = 0; index < uris.size(); index++) {
            if (!isAllowed(requireNonNullElse(uris.get(index), ""))) {
                throw invalid(("Redirect URI %d must be an https URL, an http URL on a loopback address, or a URI of an"
                                + " app's own scheme, in ASCII, with no fragment, wildcard or user name.")
                        .formatted(index + 1));
            }
        }
        return uris.stream().distinct().toList();
    }

    private static boolean isAllowed(String text) {
        if (text.length() > MAXIMUM_LENGTH || !text.matches("[!-~&&[^*]]+")) {
            return false;
        }
        try {
            var uri = new URI(text);
            if (!uri.isAbsolute() || uri.isOpaque() || uri.getRawFragment() != null || uri.getRawUserInfo() != null) {
                return false;
            }
            String scheme = uri.getScheme().toLowerCase(Locale.ROOT);
            return switch (scheme) {
                case "https" -> uri.getHost() != null;
                case "http" ->
                    uri.getHost() != null && LOOPBACK.matcher(uri.getHost()).matches();
                default -> !BROWSER_SCHEMES.contains(scheme);
            };
        } catch (URISyntaxException _) {
            return false;
        }
    }

    private static SepiaException invalid(String message) {
        return ErrorCode.INVALID_ARGUMENT.exception("invalid_redirect_uri", message);
    }
}
