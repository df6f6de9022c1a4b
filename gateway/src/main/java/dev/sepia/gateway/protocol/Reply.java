package dev.sepia.gateway.protocol;

import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The answer to a request: its result, or a JSON-RPC error. */
public sealed interface Reply {
    record Result(ObjectNode result) implements Reply {}

    record Rejection(ObjectNode error) implements Reply {
        public int code() {
            return error.path("code").intValue(0);
        }
    }

    static Reply empty() {
        return new Result(Mcp.object());
    }

    static Reply error(int code, String message) {
        return new Rejection(Mcp.object().put("code", code).put("message", message));
    }

    static Reply methodNotFound() {
        return error(ErrorCodes.METHOD_NOT_FOUND, "Method not found.");
    }

    static Reply toolError(String message) {
        return new Result(Mcp.toolError(message));
    }

    /** Empty if the response has neither a result nor an error. */
    static Optional<Reply> in(JsonNode response) {
        if (response.path("result") instanceof ObjectNode result) {
            return Optional.of(new Result(result));
        }
        return response.path("error") instanceof ObjectNode error
                ? Optional.of(new Rejection(error))
                : Optional.empty();
    }
}
