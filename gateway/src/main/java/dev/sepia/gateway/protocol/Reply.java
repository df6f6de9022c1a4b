package dev.sepia.gateway.protocol;

import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The answer to a request: its result, or a JSON-RPC error. */
public sealed interface Reply {
    record Result(JsonNode result) implements Reply {}

    record Rejection(JsonNode error) implements Reply {}

    static Reply empty() {
        return new Result(Mcp.object());
    }

    static Reply error(int code, String message) {
        return new Rejection(Mcp.object().put("code", code).put("message", message));
    }

    static Reply methodNotFound() {
        return error(ErrorCodes.METHOD_NOT_FOUND, "Method not found. Sepia's gateway carries tools only.");
    }

    /** A failed tool result, which a client shows to its model. */
    static Reply toolError(String message) {
        ObjectNode result = Mcp.object();
        result.putArray("content").addObject().put("type", "text").put("text", message);
        return new Result(result.put("isError", true));
    }
}
