package dev.sepia.gateway.endpoint;

import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.protocol.Reply;
import dev.sepia.gateway.tool.Catalog;
import dev.sepia.gateway.tool.ToolCalls;
import dev.sepia.gateway.tool.Toolbox;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Hands each MCP request to whatever answers it. */
@Component
class McpMethods {
    private final Catalog catalog;
    private final ToolCalls calls;

    McpMethods(Catalog catalog, ToolCalls calls) {
        this.catalog = catalog;
        this.calls = calls;
    }

    Reply answer(Toolbox toolbox, String method, JsonNode params) {
        return switch (method) {
            case McpSchema.METHOD_INITIALIZE -> initialize(params);
            case McpSchema.METHOD_PING -> Reply.empty();
            case McpSchema.METHOD_TOOLS_LIST ->
                params.path("cursor").asString("").isEmpty()
                        ? catalog.list(toolbox)
                        : Reply.error(ErrorCodes.INVALID_PARAMS, "Unknown cursor. The whole list comes in one page.");
            case McpSchema.METHOD_TOOLS_CALL -> calls.call(toolbox, params);
            default -> Reply.methodNotFound();
        };
    }

    private static Reply initialize(JsonNode params) {
        String wanted = params.path("protocolVersion").asString("");
        String revision = Mcp.REVISIONS.contains(wanted) ? wanted : Mcp.REVISIONS.getFirst();
        var capabilities = McpSchema.ServerCapabilities.builder().tools(false).build();
        return new Reply.Result(
                Mcp.JSON.valueToTree(McpSchema.InitializeResult.builder(revision, capabilities, Mcp.SEPIA)
                        .build()));
    }
}
