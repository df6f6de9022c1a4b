package dev.sepia.api.console;

import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Text that a person must judge, with nothing in it that a model would read and a browser would not draw. */
public final class Literal {
    private static final Pattern INVISIBLE =
            Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Co}\\p{Cn}\\p{Cs}\\x{FE00}-\\x{FE0F}\\x{E0100}-\\x{E01EF}&&[^\\n\\t]]");

    private Literal() {}

    public static String text(String text) {
        return INVISIBLE
                .matcher(text)
                .replaceAll(match -> "<U+%04X>".formatted(match.group().codePointAt(0)));
    }

    public static String json(JsonNode value) {
        return text(value.toPrettyString());
    }

    /** A string keeps its lines and loses its escapes. Its quotes tell it from a number. */
    public static String value(JsonNode value) {
        return value.isString() ? '"' + text(value.stringValue()) + '"' : json(value);
    }
}
