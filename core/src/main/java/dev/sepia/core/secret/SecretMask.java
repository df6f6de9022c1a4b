package dev.sepia.core.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sepia.core.json.Json;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Hides known secret values in text, also where they appear JSON-escaped, URL-encoded, in base64 or line by line. */
public final class SecretMask {
    public static final String MASKED = "***";

    /** Anything shorter occurs in ordinary text so often that masking it would give it away. */
    private static final int SHORTEST_SECRET = 4;

    private static final int SHORTEST_FRAGMENT = 8;

    private final PatternSearch search;

    private SecretMask(PatternSearch search) {
        this.search = search;
    }

    public static SecretMask of(Collection<String> secrets) {
        Set<String> forms = new HashSet<>();
        for (String secret : secrets) {
            if (secret.strip().length() >= SHORTEST_SECRET) {
                addForms(secret, forms);
            }
        }
        return new SecretMask(new PatternSearch(forms));
    }

    /** The strings and numbers anywhere inside a sensitive value. */
    public static Set<String> valuesIn(JsonNode value) {
        Set<String> values = new HashSet<>();
        collect(value, values);
        return values;
    }

    public String mask(String text) {
        BitSet covered = search.covered(text);
        if (covered.isEmpty()) {
            return text;
        }
        StringBuilder masked = new StringBuilder();
        int copied = 0;
        for (int start = covered.nextSetBit(0); start >= 0; start = covered.nextSetBit(copied)) {
            masked.append(text, copied, start).append(MASKED);
            copied = covered.nextClearBit(start);
        }
        return masked.append(text, copied, text.length()).toString();
    }

    public boolean foundIn(String text) {
        return !search.covered(text).isEmpty();
    }

    private static void collect(JsonNode value, Set<String> values) {
        if (value.isString() || value.isNumber()) {
            values.add(value.asString());
        }
        value.forEach(child -> collect(child, values));
    }

    private static void addForms(String secret, Set<String> forms) {
        String quoted = Json.MAPPER.writeValueAsString(secret);
        String escaped = quoted.substring(1, quoted.length() - 1);
        forms.add(secret.strip());
        forms.add(escaped);
        // Go, and so OpenTofu's jsonencode, escapes these three as well.
        forms.add(escaped.replace("<", "\\u003c").replace(">", "\\u003e").replace("&", "\\u0026"));
        forms.add(URLEncoder.encode(secret, UTF_8));
        byte[] bytes = secret.getBytes(UTF_8);
        forms.add(Base64.getEncoder().encodeToString(bytes));
        Stream.concat(secret.lines().map(String::strip), base64Fragments(bytes))
                .filter(fragment -> fragment.length() >= SHORTEST_FRAGMENT)
                .forEach(forms::add);
    }

    /** Inside a longer base64 text, a secret has one of three encodings, depending on where it starts. */
    private static Stream<String> base64Fragments(byte[] secret) {
        return IntStream.range(0, 3)
                .mapToObj(skip -> Arrays.copyOfRange(secret, skip, skip + (secret.length - skip) / 3 * 3))
                .flatMap(groups -> Stream.of(Base64.getEncoder(), Base64.getUrlEncoder())
                        .map(encoder -> encoder.encodeToString(groups)));
    }
}
