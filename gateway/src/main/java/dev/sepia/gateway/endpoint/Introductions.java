package dev.sepia.gateway.endpoint;

import static io.modelcontextprotocol.spec.HttpHeaders.MCP_SESSION_ID;

import dev.sepia.gateway.catalog.Sessions;
import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.protocol.Reply;
import dev.sepia.gateway.server.ToolServer;
import dev.sepia.gateway.tool.ToolLimits;
import dev.sepia.gateway.tool.Toolbox;
import dev.sepia.gateway.upstream.ServerFailure;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Tells a client what an endpoint offers. A server's {@code instructions} are left out: a model obeys them unreviewed. */
@Component
class Introductions {
    private final Sessions sessions;
    private final ToolLimits limits;

    Introductions(Sessions sessions, ToolLimits limits) {
        this.sessions = sessions;
        this.limits = limits;
    }

    Reply initialize(Visit visit) {
        String wanted = visit.request().params().path("protocolVersion").stringValue("");
        visit.outlet()
                .header(
                        MCP_SESSION_ID,
                        ClientSession.start(visit.request().abilities()).id());
        return withCapabilities(
                visit.toolbox(),
                Mcp.object()
                        .put(
                                "protocolVersion",
                                Mcp.SESSION_REVISIONS.contains(wanted) ? wanted : Mcp.SESSION_REVISIONS.getFirst())
                        .putPOJO("serverInfo", Mcp.SEPIA));
    }

    Reply discover(Toolbox toolbox) {
        ObjectNode result = Mcp.object().putPOJO("supportedVersions", Mcp.REVISIONS);
        result.putObject("_meta").putPOJO(MetaKeys.SERVER_INFO, Mcp.SEPIA);
        return withCapabilities(toolbox, result);
    }

    private Reply withCapabilities(Toolbox toolbox, ObjectNode result) {
        ObjectNode capabilities = result.putObject("capabilities");
        capabilities.putObject("tools").put("listChanged", true);
        if (toolbox instanceof Toolbox.OfServer one) {
            ToolServer server = one.server();
            try {
                JsonNode offered = sessions.with(server, one.abilities())
                        .client()
                        .capabilities(server.credentials(), limits.forListing(1));
                capabilities.setAll(Mcp.shallowCopy(offered).retain("resources", "prompts", "completions", "logging"));
            } catch (ServerFailure failure) {
                return Reply.error(ErrorCodes.INTERNAL_ERROR, server.sentence(failure.reason()));
            }
        }
        return new Reply.Result(result);
    }
}
