package dev.sepia.core.secret;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/**
 * Finds credentials by their shape in JSON that is meant to be public. Words about credentials are not credentials:
 * {@code maxTokens}, {@code tokenEndpoint} and "Basic settings" pass.
 */
public final class SecretScanner {
    private static final Pattern SEPARATORS = Pattern.compile("[^a-z0-9]");
    private static final Pattern PASSWORD_KEY = Pattern.compile("(?:password|passwd|passphrase|pwd)$");
    private static final Pattern CREDENTIAL_KEY = Pattern.compile(
            "(?:secret|token|credentials?|authorization|connectionstring|(?:api|access|private|signing|secret)key)$");

    /** Shorter values under such a key are settings, as in {@code "authorization": "oauth2"}. */
    private static final int SHORTEST_CREDENTIAL = 8;

    private static final List<Shape> SHAPES = List.of(
            new Shape("a private key", "-----BEGIN [A-Z ]{0,20}PRIVATE KEY"),
            new Shape("a URL with a password", "://[^\\s/:@]*+:[^\\s/@?#\"]++@"),
            new Shape("a JSON Web Token", "(?<![\\w-])eyJ[\\w-]{8,}+\\.[\\w-]{8,}+\\."),
            new Shape(
                    "an API key",
                    "(?<![\\w-])(?:sk-(?:[a-z0-9]{2,8}-){0,2}\\w{20}|[sr]k_(?:live|test)_\\w{10}|github_pat_\\w{20}"
                            + "|gh[opsru]_\\w{20}|sepia_(?:pat|at|rt|secret|link)_[0-9a-f]{64}|glpat-[\\w-]{20}|A[KS]IA[A-Z0-9]{16}|AIza[\\w-]{30}|xox[abprs]-[\\w-]{10})"),
            new Shape("an Authorization header", "\\b(?:Bearer|Basic) (?=[\\w.~+/-]{0,200}[0-9=])[\\w.~+/=-]{16}"),
            new Shape(
                    "a credential after an equals sign",
                    "(?i)(?:password|passwd|secret|token|(?:api|access|account)[_-]?key)=[\\w.~+/%-]{6}"));

    private SecretScanner() {}

    /** Says where and what, and never the value. */
    public record Finding(String path, String kind) {}

    private record Shape(String kind, Pattern pattern) {
        Shape(String kind, String pattern) {
            this(kind, Pattern.compile(pattern));
        }
    }

    /** The first credential shape or known secret in the value, whose own place is {@code path}. */
    public static Optional<Finding> scan(String path, JsonNode value, SecretMask known) {
        if (value.isString() || value.isNumber()) {
            String text = value.asString();
            return known.foundIn(text)
                    ? Optional.of(new Finding(path, "one of the Capsule's secret values"))
                    : shapeIn(path, text);
        }
        if (value.isArray()) {
            return IntStream.range(0, value.size())
                    .mapToObj(index -> scan(path + "[" + index + "]", value.get(index), known))
                    .flatMap(Optional::stream)
                    .findFirst();
        }
        return value.properties().stream()
                .flatMap(member -> scanMember(path, member.getKey(), member.getValue(), known).stream())
                .findFirst();
    }

    /** As {@link #scan}, for a value whose key can give it away. */
    public static Optional<Finding> scanMember(String parent, String key, JsonNode value, SecretMask known) {
        String path = parent + "." + known.mask(key);
        return shapeIn(parent, key)
                .or(() -> scan(path, value, known))
                .or(() -> isCredential(key, value)
                        ? Optional.of(new Finding(path, "a value under a name that stands for a credential"))
                        : Optional.empty());
    }

    private static boolean isCredential(String key, JsonNode value) {
        if (!value.isString() || value.asString().isBlank()) {
            return false;
        }
        String name = SEPARATORS.matcher(key.toLowerCase(Locale.ROOT)).replaceAll("");
        return PASSWORD_KEY.matcher(name).find()
                || (value.asString().length() >= SHORTEST_CREDENTIAL
                        && CREDENTIAL_KEY.matcher(name).find());
    }

    private static Optional<Finding> shapeIn(String path, String text) {
        return SHAPES.stream()
                .filter(shape -> shape.pattern().matcher(text).find())
                .findFirst()
                .map(shape -> new Finding(path, shape.kind()));
    }
}
