package dev.sepia.api.console.tool;

import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.server.ToolNames;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * What one server contributes to a page of {@code tools/list}.
 *
 * @param held how many of its tools await review
 * @param failure why it could not be listed, or nothing
 */
public record Shelf(String server, List<JsonNode> tools, int held, String failure) {
    static List<Shelf> in(JsonNode page) {
        Map<String, List<JsonNode>> tools = page.path("tools")
                .valueStream()
                .collect(Collectors.groupingBy(tool ->
                        ToolNames.serverOf(tool.path("name").stringValue()).orElseThrow()));
        Map<String, JsonNode> held = notes(page, "held");
        Map<String, JsonNode> failed = notes(page, "unavailable");
        JsonNode nothing = Mcp.object();
        return Stream.of(tools, held, failed)
                .flatMap(kind -> kind.keySet().stream())
                .distinct()
                .sorted()
                .map(server -> new Shelf(
                        server,
                        tools.getOrDefault(server, List.of()),
                        held.getOrDefault(server, nothing).path("tools").intValue(0),
                        failed.getOrDefault(server, nothing).path("reason").stringValue("")))
                .toList();
    }

    private static Map<String, JsonNode> notes(JsonNode page, String kind) {
        return page.path("_meta")
                .path("dev.sepia/" + kind)
                .valueStream()
                .collect(
                        Collectors.toMap(note -> note.path("server").stringValue(), note -> note, (first, _) -> first));
    }
}
