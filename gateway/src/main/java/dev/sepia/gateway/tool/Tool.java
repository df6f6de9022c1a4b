package dev.sepia.gateway.tool;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sepia.core.json.Json;
import dev.sepia.gateway.protocol.Mcp;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.ToolParamHeaderAnnotations;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A tool's definition as its server gave it.
 *
 * @param fingerprint covers the whole definition, in any order of keys
 * @param json kept as text, which takes a fraction of a tree's memory
 * @param mirrored the arguments that are repeated in headers
 */
public record Tool(
        String name,
        String fingerprint,
        String json,
        boolean destructive,
        List<ToolParamHeaderAnnotations.Annotation> mirrored) {
    private static final int MAX_NAME_LENGTH = 256;

    /**
     * Empty for a definition that would make clients reject the whole list, and for a tool that runs only as a task,
     * which the gateway does not carry.
     */
    public static Optional<Tool> read(JsonNode definition) {
        String name = definition.path("name").stringValue("");
        if (name.isEmpty()
                || name.length() > MAX_NAME_LENGTH
                || name.codePoints().anyMatch(Tool::isUnprintable)
                || !definition.at("/inputSchema/type").stringValue("").equals("object")
                || definition.at("/execution/taskSupport").stringValue("").equals("required")) {
            return Optional.empty();
        }
        // Written through bytes, which escapes a lone surrogate that a database would not take.
        String json = new String(Mcp.JSON.writeValueAsBytes(definition), UTF_8);
        boolean destructive = definition.at("/annotations/destructiveHint").asBoolean(false);
        return mirrored(name, json, definition)
                .map(mirrored -> new Tool(name, Json.digest(definition), json, destructive, mirrored));
    }

    public static boolean isUnprintable(int codePoint) {
        return Character.isISOControl(codePoint) || Character.getType(codePoint) == Character.SURROGATE;
    }

    public ObjectNode definition() {
        return (ObjectNode) Mcp.JSON.readTree(json);
    }

    private static Optional<List<ToolParamHeaderAnnotations.Annotation>> mirrored(
            String name, String json, JsonNode definition) {
        if (!json.contains(ToolParamHeaderAnnotations.KEYWORD)) {
            return Optional.of(List.of());
        }
        JsonNode essentials = Mcp.object().put("name", name).set("inputSchema", definition.path("inputSchema"));
        var marks = ToolParamHeaderAnnotations.parse(Mcp.JSON.treeToValue(essentials, McpSchema.Tool.class));
        return marks.isValid() ? Optional.of(marks.valid()) : Optional.empty();
    }
}
