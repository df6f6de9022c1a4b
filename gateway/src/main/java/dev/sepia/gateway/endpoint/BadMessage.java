package dev.sepia.gateway.endpoint;

import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.protocol.Reply;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.HttpStatus;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** An HTTP request that holds no message that the gateway can act on. */
final class BadMessage extends Exception {
    private final HttpStatus status;
    private final transient ObjectNode response;

    BadMessage(HttpStatus status, String message) {
        this(status, NullNode.getInstance(), Reply.error(ErrorCodes.INVALID_REQUEST, message));
    }

    BadMessage(HttpStatus status, JsonNode id, Reply reply) {
        this.status = status;
        this.response = Mcp.response(id.isMissingNode() ? NullNode.getInstance() : id, reply);
    }

    void writeTo(HttpServletResponse http) throws IOException {
        HttpOutlet.writeJson(http, status, response);
    }
}
