package dev.sepia.api.console;

import tools.jackson.databind.JsonNode;

/** JSON that a person must judge, with nothing in it that a model would read and a browser would not draw. */
public final class Literal {
    private Literal() {}

    public static String json(JsonNode value) {
        return Words.visible(value.toPrettyString());
    }

    /** A string keeps its lines and loses its escapes. Its quotes tell it from a number. */
    public static String value(JsonNode value) {
        return value.isString() ? '"' + Words.visible(value.stringValue()) + '"' : json(value);
    }
}
