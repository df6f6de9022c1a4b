package dev.sepia.gateway.endpoint;

import static io.modelcontextprotocol.spec.McpSchema.METHOD_COMPLETION_COMPLETE;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_LOGGING_SET_LEVEL;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_PROMPT_GET;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_PROMPT_LIST;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_RESOURCES_LIST;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_RESOURCES_READ;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_RESOURCES_SUBSCRIBE;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_RESOURCES_TEMPLATES_LIST;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_RESOURCES_UNSUBSCRIBE;

import dev.sepia.gateway.catalog.Sessions;
import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.protocol.MirroredHeaders;
import dev.sepia.gateway.protocol.Reply;
import dev.sepia.gateway.relay.Address;
import dev.sepia.gateway.relay.ResourceSubscriptions;
import dev.sepia.gateway.server.ToolServer;
import dev.sepia.gateway.tool.ToolLimits;
import dev.sepia.gateway.tool.Toolbox;
import dev.sepia.gateway.upstream.Peer;
import dev.sepia.gateway.upstream.Request;
import dev.sepia.gateway.upstream.ServerClient;
import dev.sepia.gateway.upstream.ServerFailure;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One server's resources, prompts, completion and logging. They need its binding, and pass without review or policy. */
@Component
class OtherFeatures {
    private final Sessions sessions;
    private final ResourceSubscriptions subscriptions;
    private final ToolLimits limits;

    OtherFeatures(Sessions sessions, ResourceSubscriptions subscriptions, ToolLimits limits) {
        this.sessions = sessions;
        this.subscriptions = subscriptions;
        this.limits = limits;
    }

    Reply answer(Toolbox.OfServer toolbox, Address client, JsonNode request, Peer peer) {
        ToolServer server = toolbox.server();
        ServerClient upstream = sessions.with(server, toolbox.abilities()).client();
        String method = Mcp.methodOf(request);
        ObjectNode params =
                Mcp.shallowCopy(request.path("params")).remove(List.of("requestState", "inputResponses", "task"));
        String uri = params.path("uri").stringValue("");
        try {
            return switch (method) {
                case METHOD_RESOURCES_LIST,
                        METHOD_RESOURCES_TEMPLATES_LIST,
                        METHOD_RESOURCES_READ,
                        METHOD_PROMPT_LIST,
                        METHOD_PROMPT_GET,
                        METHOD_COMPLETION_COMPLETE,
                        METHOD_LOGGING_SET_LEVEL ->
                    upstream.request(new Request(
                            method, params, MirroredHeaders.NONE, server.credentials(), limits.forCall(peer), peer));
                case METHOD_RESOURCES_SUBSCRIBE -> {
                    Reply reply = subscriptions.change(toolbox, client, uri, true);
                    if (reply instanceof Reply.Result) {
                        upstream.watch(Set.of(uri), server.credentials(), limits.forListing(1));
                    }
                    yield reply;
                }
                case METHOD_RESOURCES_UNSUBSCRIBE -> subscriptions.change(toolbox, client, uri, false);
                default -> Reply.methodNotFound();
            };
        } catch (ServerFailure failure) {
            return Reply.error(ErrorCodes.INTERNAL_ERROR, server.sentence(failure.reason()));
        }
    }
}
