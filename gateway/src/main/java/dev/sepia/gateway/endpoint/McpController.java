package dev.sepia.gateway.endpoint;

import static io.modelcontextprotocol.spec.HttpHeaders.PROTOCOL_VERSION;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.protocol.Reply;
import dev.sepia.gateway.server.ToolServers;
import dev.sepia.gateway.tool.Toolbox;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Locale;
import java.util.function.Supplier;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

@Controller
class McpController {
    private static final int MAX_REQUEST_BYTES = 8 * 1024 * 1024;

    private final ToolServers servers;
    private final McpMethods methods;

    McpController(ToolServers servers, McpMethods methods) {
        this.servers = servers;
        this.methods = methods;
    }

    @RequestMapping({"/mcp/workspaces/{id}", "/mcp/workspaces/{id}/"})
    void workspace(Caller caller, @PathVariable String id, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        WorkspaceId workspace = new WorkspaceId(id);
        caller.require(Action.READ, workspace);
        serve(request, response, () -> new Toolbox.OfWorkspace(caller, workspace));
    }

    @RequestMapping({"/mcp/interfaces/{id}", "/mcp/interfaces/{id}/"})
    void server(Caller caller, @PathVariable String id, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        serve(
                request,
                response,
                () -> servers.find(caller, new InterfaceId(id))
                        .map(server -> new Toolbox.OfServer(caller, server))
                        .orElseThrow(
                                () -> ErrorCode.NOT_FOUND.exception(
                                        "No MCP server that you may use has this id. It needs a Ready binding with mcp.invoke.")));
    }

    /** Authorises after the body has arrived, so that a slow upload cannot outlast a revoke. */
    private void serve(HttpServletRequest request, HttpServletResponse response, Supplier<Toolbox> toolbox)
            throws IOException {
        try {
            JsonNode message = read(request, response);
            if (message.has("method") && message.has("id")) {
                Reply reply =
                        methods.answer(toolbox.get(), message.path("method").stringValue(), message.path("params"));
                write(response, HttpStatus.OK, Mcp.response(message.path("id"), reply));
            } else {
                response.setStatus(HttpStatus.ACCEPTED.value());
            }
        } catch (BadMessage e) {
            write(
                    response,
                    e.status,
                    Mcp.response(NullNode.getInstance(), Reply.error(e.code, String.valueOf(e.getMessage()))));
        }
    }

    private static JsonNode read(HttpServletRequest request, HttpServletResponse response)
            throws IOException, BadMessage {
        if (!request.getMethod().equals("POST")) {
            response.setHeader("Allow", "POST");
            throw new BadMessage(HttpStatus.METHOD_NOT_ALLOWED, "Use POST. The gateway has no stream and no session.");
        }
        if (!String.valueOf(request.getContentType())
                .toLowerCase(Locale.ROOT)
                .startsWith(MediaType.APPLICATION_JSON_VALUE)) {
            throw new BadMessage(HttpStatus.UNSUPPORTED_MEDIA_TYPE, "Send Content-Type: application/json.");
        }
        byte[] body = request.getInputStream().readNBytes(MAX_REQUEST_BYTES + 1);
        if (body.length > MAX_REQUEST_BYTES) {
            throw new BadMessage(HttpStatus.CONTENT_TOO_LARGE, "A request may have at most 8 MiB.");
        }
        JsonNode message = parse(body);
        String revision = request.getHeader(PROTOCOL_VERSION);
        if (revision != null
                && !Mcp.REVISIONS.contains(revision)
                && !message.path("method").asString("").equals(McpSchema.METHOD_INITIALIZE)) {
            throw new BadMessage(
                    HttpStatus.BAD_REQUEST, "The gateway speaks MCP " + String.join(", ", Mcp.REVISIONS) + ".");
        }
        return message;
    }

    private static JsonNode parse(byte[] body) throws BadMessage {
        JsonNode message;
        try {
            message = Mcp.JSON.readTree(body);
        } catch (JacksonException _) {
            throw new BadMessage(
                    HttpStatus.BAD_REQUEST, ErrorCodes.PARSE_ERROR, "The JSON is malformed or too complex.");
        }
        JsonNode id = message.path("id");
        boolean wellFormed = message.has("method")
                ? message.path("method").isString() && (id.isMissingNode() || id.isString() || id.isNumber())
                : message.has("result") || message.has("error");
        if (!wellFormed || !message.path("jsonrpc").asString("").equals(McpSchema.JSONRPC_VERSION)) {
            throw new BadMessage(HttpStatus.BAD_REQUEST, "Send one JSON-RPC 2.0 message. Batches are not accepted.");
        }
        return message;
    }

    private static void write(HttpServletResponse response, HttpStatus status, JsonNode message) throws IOException {
        byte[] body = Mcp.JSON.writeValueAsBytes(message);
        response.setStatus(status.value());
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        response.setContentLength(body.length);
        response.getOutputStream().write(body);
    }

    private static final class BadMessage extends Exception {
        private final HttpStatus status;
        private final int code;

        BadMessage(HttpStatus status, String message) {
            this(status, ErrorCodes.INVALID_REQUEST, message);
        }

        BadMessage(HttpStatus status, int code, String message) {
            super(message);
            this.status = status;
            this.code = code;
        }
    }
}
