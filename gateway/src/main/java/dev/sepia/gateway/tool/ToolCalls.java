package dev.sepia.gateway.tool;

import com.google.common.base.Ascii;
import com.google.common.base.Stopwatch;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.storage.Identifier;
import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.protocol.Reply;
import dev.sepia.gateway.server.ToolNames;
import dev.sepia.gateway.server.ToolServer;
import dev.sepia.gateway.server.ToolServers;
import dev.sepia.gateway.upstream.ServerFailure;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Answers {@code tools/call}: authorises it, makes it once, and audits it before the caller hears the result. */
@Service
public class ToolCalls {
    private static final Logger log = LoggerFactory.getLogger(ToolCalls.class);

    private final ToolServers servers;
    private final Sessions sessions;
    private final ToolLimits limits;
    private final Audit audit;

    ToolCalls(ToolServers servers, Sessions sessions, ToolLimits limits, Audit audit) {
        this.servers = servers;
        this.sessions = sessions;
        this.limits = limits;
        this.audit = audit;
    }

    public Reply call(Toolbox toolbox, JsonNode params) {
        JsonNode arguments = params.path("arguments");
        if (!params.path("name").isString() || (params.hasNonNull("arguments") && !arguments.isObject())) {
            return Reply.error(ErrorCodes.INVALID_PARAMS, "tools/call needs a name, and its arguments as an object.");
        }
        String name = params.path("name").stringValue();
        Stopwatch stopwatch = Stopwatch.createStarted();
        Optional<ToolServer> server = authorise(toolbox, name);
        Call call = server.map(allowed -> forward(allowed, name, toolbox instanceof Toolbox.OfWorkspace, params))
                .orElseGet(() -> Call.refused(name));
        try {
            record(toolbox, server, call, stopwatch.elapsed());
            return call.reply();
        } catch (RuntimeException e) {
            // An HTTP error here would invite the client to make the call again.
            log.error("A tool call could not be audited", e);
            return Reply.toolError("Sepia could not audit this call and withholds its result. It may have run.");
        }
    }

    private Optional<ToolServer> authorise(Toolbox toolbox, String name) {
        return switch (toolbox) {
            case Toolbox.OfWorkspace(Caller caller, WorkspaceId workspace) ->
                ToolNames.serverOf(name).flatMap(server -> servers.named(caller, workspace, server));
            case Toolbox.OfServer one -> Optional.of(one.server());
        };
    }

    private Call forward(ToolServer server, String name, boolean qualified, JsonNode params) {
        ServerTools tools = sessions.with(server);
        Optional<String> found;
        try {
            found = tools.find(name, qualified, limits);
        } catch (ServerFailure failure) {
            return Call.notRun(server, name, failure);
        }
        if (found.isEmpty()) {
            return Call.refused(name);
        }
        String tool = found.get();
        try {
            Reply reply =
                    tools.client().request(McpSchema.METHOD_TOOLS_CALL, forServer(tool, params), limits.forCall());
            return new Call(tool, CallOutcome.of(reply), reply);
        } catch (ServerFailure failure) {
            return failure.mayHaveRun() ? Call.unknown(server, tool, failure) : Call.notRun(server, tool, failure);
        }
    }

    /** Leaves out the requests for progress and for a task, whose answers the gateway does not carry. */
    private static ObjectNode forServer(String tool, JsonNode params) {
        ObjectNode forwarded = Mcp.object().put("name", tool);
        if (params.hasNonNull("arguments")) {
            forwarded.set("arguments", params.path("arguments"));
        }
        if (params.path("_meta") instanceof ObjectNode meta) {
            forwarded.putObject("_meta").setAll(meta).remove("progressToken");
        }
        return forwarded;
    }

    private void record(Toolbox toolbox, Optional<ToolServer> server, Call call, Duration duration) {
        Map<String, Object> details = new LinkedHashMap<>();
        details.put("tool", call.tool());
        details.put("outcome", call.outcome().wireName());
        details.put("durationMs", duration.toMillis());
        server.ifPresent(used -> {
            details.put("bindingId", used.bindingId().value());
            details.put("revision", used.revision());
        });
        Identifier target = server.<Identifier>map(ToolServer::interfaceId).orElse(toolbox.workspace());
        audit.record(toolbox.workspace(), toolbox.caller().principalId(), "tool.called", target, details);
    }

    private record Call(String tool, CallOutcome outcome, Reply reply) {
        static Call refused(String name) {
            String shown = shorten(name);
            return new Call(
                    shown, CallOutcome.REFUSED, Reply.error(ErrorCodes.INVALID_PARAMS, "Unknown tool: " + shown));
        }

        static Call notRun(ToolServer server, String tool, ServerFailure failure) {
            return new Call(
                    shorten(tool),
                    CallOutcome.NOT_RUN,
                    Reply.toolError(
                            "The server %s %s. The tool did not run.".formatted(server.name(), failure.reason())));
        }

        static Call unknown(ToolServer server, String tool, ServerFailure failure) {
            return new Call(
                    tool,
                    CallOutcome.UNKNOWN,
                    Reply.toolError("The server %s %s. The tool may have run: check before you call it again."
                            .formatted(server.name(), failure.reason())));
        }

        private static String shorten(String name) {
            return Ascii.truncate(name, 128, "...");
        }
    }
}
