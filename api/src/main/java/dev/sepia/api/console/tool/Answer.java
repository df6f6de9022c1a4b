package dev.sepia.api.console.tool;

import dev.sepia.api.console.Words;
import dev.sepia.gateway.call.CallId;
import dev.sepia.gateway.protocol.Reply;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What came of trying a tool.
 *
 * @param confirmation the id of the confirmation that the call awaits, or nothing
 */
public record Answer(CallId call, boolean failed, List<String> texts, String whole, String confirmation) {
    private static final int MOST_SHOWN = 200_000;

    static Answer of(CallId call, Reply reply) {
        return switch (reply) {
            case Reply.Rejection(ObjectNode error) ->
                new Answer(
                        call,
                        true,
                        List.of(shown(error.path("message").stringValue(""))),
                        shown(error.toPrettyString()),
                        "");
            case Reply.Result(ObjectNode result) -> {
                JsonNode asked = result.path("_meta").path("dev.sepia/confirmation");
                String id = asked.path("id").stringValue("");
                boolean waits = asked.path("status").stringValue("").equals("pending") && id.matches("\\w+");
                yield new Answer(
                        call,
                        result.path("isError").booleanValue(false),
                        result.path("content").valueStream().map(Answer::text).toList(),
                        shown(result.toPrettyString()),
                        waits ? id : "");
            }
        };
    }

    private static String text(JsonNode block) {
        return shown(block.path("text")
                .stringValue("(" + block.path("type").stringValue("other") + " content, in the whole reply)"));
    }

    private static String shown(String text) {
        return Words.visible(
                text.length() <= MOST_SHOWN
                        ? text
                        : text.substring(0, MOST_SHOWN) + "\n(and "
                                + Words.count(text.length() - MOST_SHOWN, "more character") + ")");
    }
}
