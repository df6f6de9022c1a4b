package dev.sepia.api.console.tool;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.json.Json;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A field for each property of a tool's input schema. The server judges the values; a form only gives them their types. */
public record ToolForm(List<Field> fields) {
    /** Holds arguments that have no field, and values that a field cannot, such as an empty string. */
    public static final String OTHERS = "others";

    /**
     * One argument.
     *
     * @param type as the schema names it, or nothing if it names none or several
     * @param choices empty unless the schema lists the values
     */
    public record Field(String name, String type, boolean required, String description, List<JsonNode> choices) {
        public String parameter() {
            return "argument." + name;
        }

        /** Whether what is typed is the value itself. Anything else is typed, or chosen, as JSON. */
        public boolean isText() {
            return choices.isEmpty() && type.equals("string");
        }
    }

    static ToolForm of(JsonNode schema) {
        Set<String> required = schema.path("required")
                .valueStream()
                .map(name -> name.stringValue(""))
                .collect(Collectors.toSet());
        return new ToolForm(schema.path("properties")
                .propertyStream()
                .map(property -> field(property.getKey(), property.getValue(), required.contains(property.getKey())))
                .toList());
    }

    /** A field that was left empty gives no argument. */
    ObjectNode arguments(Function<String, @Nullable String> typed) {
        String others = requireNonNullElse(typed.apply(OTHERS), "");
        if (!(parse("The other arguments", others.isBlank() ? "{}" : others) instanceof ObjectNode arguments)) {
            throw ErrorCode.INVALID_ARGUMENT.exception("The other arguments must be a JSON object.");
        }
        for (Field field : fields) {
            // A browser sends every line break as CRLF.
            String text = requireNonNullElse(typed.apply(field.parameter()), "").replace("\r\n", "\n");
            if (field.isText() ? text.isEmpty() : text.isBlank()) {
                continue;
            }
            if (arguments.has(field.name())) {
                throw ErrorCode.INVALID_ARGUMENT.exception(
                        field.name() + " is given twice: in its field, and among the other arguments.");
            }
            arguments.set(field.name(), field.isText() ? arguments.stringNode(text) : parse(field.name(), text));
        }
        return arguments;
    }

    private static Field field(String name, JsonNode schema, boolean required) {
        List<String> types = Stream.concat(
                        Stream.of(schema), schema.path("anyOf").valueStream())
                .map(option -> option.path("type"))
                .flatMap(type -> type.isArray() ? type.valueStream() : Stream.of(type))
                .map(type -> type.stringValue("null"))
                .filter(type -> !type.equals("null"))
                .distinct()
                .toList();
        String type = types.size() == 1 ? types.getFirst() : "";
        JsonNode choices =
                type.equals("boolean") ? Json.MAPPER.createArrayNode().add(true).add(false) : schema.path("enum");
        return new Field(
                name,
                type,
                required,
                schema.path("description").stringValue(""),
                choices.valueStream().toList());
    }

    private static JsonNode parse(String subject, String text) {
        try {
            return Json.MAPPER.readTree(text);
        } catch (JacksonException _) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    subject + " must be written as JSON, such as 5, \"text\", [1, 2] or {\"key\": true}.");
        }
    }
}
