package dev.sepia.gateway.tool;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.protocol.Reply;
import dev.sepia.gateway.server.ToolServer;
import dev.sepia.gateway.server.ToolServers;
import dev.sepia.gateway.upstream.Allowance;
import dev.sepia.gateway.upstream.ServerFailure;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.stereotype.Service;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Answers {@code tools/list} from the servers' live lists. */
@Service
@EnableConfigurationProperties(ToolLimits.class)
public class Catalog {
    private static final Logger log = LoggerFactory.getLogger(Catalog.class);
    private static final String UNAVAILABLE = "dev.sepia/unavailable";
    /** A name look-up ignores the allowance, so the listing keeps time too, a little later. */
    private static final Duration GRACE = Duration.ofMillis(250);

    private final ToolServers servers;
    private final Sessions sessions;
    private final ToolLimits limits;

    Catalog(ToolServers servers, Sessions sessions, ToolLimits limits) {
        this.servers = servers;
        this.sessions = sessions;
        this.limits = limits;
    }

    public Reply list(Toolbox toolbox) {
        return switch (toolbox) {
            case Toolbox.OfWorkspace(Caller caller, WorkspaceId workspace) -> listAll(servers.all(caller, workspace));
            case Toolbox.OfServer one -> listOne(one.server());
        };
    }

    private Reply listOne(ToolServer server) {
        try {
            ObjectNode result = Mcp.object();
            ArrayNode tools = result.putArray("tools");
            sessions.with(server).list(limits.forListing()).forEach(tool -> tools.add(tool.definition()));
            return new Reply.Result(result);
        } catch (ServerFailure failure) {
            return Reply.error(ErrorCodes.INTERNAL_ERROR, report(server, failure));
        }
    }

    /** Asks all servers at once. One that fails drops out alone, and is named in the result. */
    private Reply listAll(List<ToolServer> all) {
        Allowance allowance = limits.forListing();
        Map<ToolServer, Future<List<Tool>>> listings = new LinkedHashMap<>();
        for (ToolServer server : all) {
            FutureTask<List<Tool>> listing =
                    new FutureTask<>(() -> sessions.with(server).list(allowance));
            Thread.startVirtualThread(listing);
            listings.put(server, listing);
        }
        ObjectNode result = Mcp.object();
        ArrayNode tools = result.putArray("tools");
        listings.forEach((server, listing) -> {
            try {
                await(listing, allowance).forEach(tool -> tools.add(tool.qualifiedDefinition()));
            } catch (ServerFailure failure) {
                result.withObjectProperty("_meta")
                        .withArrayProperty(UNAVAILABLE)
                        .addObject()
                        .put("server", server.name())
                        .put("interfaceId", server.interfaceId().value())
                        .put("reason", report(server, failure));
            }
        });
        return new Reply.Result(result);
    }

    private static List<Tool> await(Future<List<Tool>> listing, Allowance allowance) throws ServerFailure {
        try {
            return listing.get(allowance.timeLeft().plus(GRACE).toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof ServerFailure failure) {
                throw failure;
            }
            log.error("Listing a server's tools failed", e);
            throw ServerFailure.beforeRunning("could not be listed; Sepia's log says why");
        } catch (TimeoutException _) {
            throw ServerFailure.beforeRunning(allowance.tooSlow());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ErrorCode.UNAVAILABLE
                    .exception("Sepia is stopping. Try again.")
                    .causedBy(e);
        }
    }

    private static String report(ToolServer server, ServerFailure failure) {
        String reason = "The server %s %s.".formatted(server.name(), failure.reason());
        log.warn("{}: {}", server.interfaceId().value(), reason);
        return reason;
    }
}
