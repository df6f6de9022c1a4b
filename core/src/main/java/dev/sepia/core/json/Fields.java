package dev.sepia.core.json;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The grammars of request fields. Each check returns the clean value, or throws a message that names the field and never the value. */
public final class Fields {
    public static final int MAXIMUM_TEXT = 1024;

    private static final int MAXIMUM_TOKEN = 256;
    private static final int MAXIMUM_DEPTH = 32;
    private static final int MAXIMUM_JSON_KIBIBYTES = 64;
    private static final Pattern NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_.-]{0,127}");
    private static final Pattern OUTPUT_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\p{N}_-]{0,127}");
    private static final Pattern PERMISSION = Pattern.compile("[\\x21\\x23-\\x5B\\x5D-\\x7E]{1,256}");

    private Fields() {}

    public static SepiaException invalid(String field, String rule) {
        return ErrorCode.INVALID_ARGUMENT.exception(field + " " + rule + ".");
    }

    @CanIgnoreReturnValue
    public static <T> T required(String field, @Nullable T value) {
        if (value == null) {
            throw invalid(field, "is required");
        }
        return value;
    }

    @CanIgnoreReturnValue
    public static String name(String field, @Nullable String value) {
        return matching(
                field, value, NAME, "must be a letter and then up to 127 letters, digits, dots, dashes or underscores");
    }

    @CanIgnoreReturnValue
    public static String outputName(String field, @Nullable String value) {
        return matching(
                field,
                value,
                OUTPUT_NAME,
                "must be an Output's name: up to 128 letters, digits, dashes or underscores");
    }

    @CanIgnoreReturnValue
    public static String permission(String field, @Nullable String value) {
        return matching(
                field, value, PERMISSION, "must be 1 to 256 ASCII characters without spaces, quotes or backslashes");
    }

    /** One word, trimmed. */
    @CanIgnoreReturnValue
    public static String token(String field, @Nullable String value) {
        String token = text(field, value, MAXIMUM_TOKEN);
        if (token.chars().anyMatch(Character::isSpaceChar)) {
            throw invalid(field, "must not contain spaces");
        }
        return token;
    }

    /** One line, trimmed. */
    public static String text(String field, @Nullable String value, int maximum) {
        String text = required(field, value).strip();
        if (text.isEmpty()
                || text.length() > maximum
                || text.chars().anyMatch(Character::isISOControl)
                || !isStorable(text)) {
            throw invalid(field, "must be one line of 1 to " + maximum + " characters");
        }
        return text;
    }

    public static void atMost(String field, Collection<?> items, int maximum) {
        if (items.size() > maximum) {
            throw invalid(field, "has %d entries, and at most %d are allowed".formatted(items.size(), maximum));
        }
    }

    public static <T> void distinct(String field, List<T> items, String part, Function<T, ?> partOf) {
        var seen = new HashSet<>();
        for (int index = 0; index < items.size(); index++) {
            if (!seen.add(partOf.apply(items.get(index)))) {
                throw invalid(field + "[" + index + "]", "has the same " + part + " as an earlier entry");
            }
        }
    }

    /** Checks each entry under its own field name, such as {@code bindings[2]}. */
    public static <T, R> List<R> each(String field, List<T> items, BiFunction<String, T, R> check) {
        return IntStream.range(0, items.size())
                .mapToObj(index -> {
                    String entry = field + "[" + index + "]";
                    return check.apply(entry, required(entry, items.get(index)));
                })
                .toList();
    }

    /** Open JSON of up to 64 KiB. */
    public static JsonNode json(String field, @Nullable JsonNode value) {
        return json(field, value, MAXIMUM_JSON_KIBIBYTES);
    }

    @CanIgnoreReturnValue
    public static JsonNode json(String field, @Nullable JsonNode value, int kibibytes) {
        JsonNode json = required(field, value == null || value.isNull() ? null : value);
        requireStorable(field, json, MAXIMUM_DEPTH);
        fits(field, json, kibibytes);
        return json;
    }

    public static void fits(String field, Object value, int kibibytes) {
        if (Json.MAPPER.writeValueAsBytes(value).length > kibibytes * 1024) {
            throw invalid(field, "is larger than " + kibibytes + " KiB");
        }
    }

    /** Whether PostgreSQL can hold the text: it has no NUL and no half of a surrogate pair. */
    public static boolean isStorable(String text) {
        return text.codePoints().noneMatch(point -> point == 0 || Character.getType(point) == Character.SURROGATE);
    }

    private static void requireStorable(String field, JsonNode value, int levelsLeft) {
        if (value.isContainer() && levelsLeft == 0) {
            throw invalid(field, "is nested more than " + MAXIMUM_DEPTH + " levels deep");
        }
        if ((value.isString() && !isStorable(value.asString()))
                || !value.propertyNames().stream().allMatch(Fields::isStorable)) {
            throw invalid(field, "contains a NUL character or broken Unicode");
        }
        value.forEach(child -> requireStorable(field, child, levelsLeft - 1));
    }

    private static String matching(String field, @Nullable String value, Pattern pattern, String rule) {
        String text = required(field, value);
        if (!pattern.matcher(text).matches()) {
            throw invalid(field, rule);
        }
        return text;
    }
}
