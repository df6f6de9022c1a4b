package dev.sepia.cli.client;

import dev.sepia.cli.shell.Exit;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** JSON as trees, so that {@code --json} passes on every field that the server sent. */
public final class Json {
    public static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private Json() {}

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    /** A field as text, or nothing if it is absent. */
    public static String text(JsonNode node, String field) {
        return display(node.path(field));
    }

    /** A string without its quotes, and anything else as JSON. */
    public static String display(JsonNode value) {
        if (value.isMissingNode()) {
            return "";
        }
        return value.isString() ? value.stringValue() : MAPPER.writeValueAsString(value);
    }

    public static String pretty(JsonNode value) {
        return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value);
    }

    /** Reads what a user wrote. An error gives the place but not the parser's message, which can quote a secret. */
    public static ObjectNode parseObject(String text, String origin) {
        try {
            if (MAPPER.readTree(text) instanceof ObjectNode object) {
                return object;
            }
            throw Exit.USAGE.because(origin + " must hold a JSON object, such as {\"name\": \"value\"}.");
        } catch (JacksonException mistake) {
            TokenStreamLocation at = mistake.getLocation();
            String place = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
            throw Exit.USAGE.because(origin + " is not valid JSON, or repeats a key" + place + ".");
        }
    }
}
