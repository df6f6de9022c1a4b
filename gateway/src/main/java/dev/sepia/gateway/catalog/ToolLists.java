package dev.sepia.gateway.catalog;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.gateway.protocol.Ability;
import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.protocol.Reply;
import dev.sepia.gateway.review.Sightings;
import dev.sepia.gateway.server.ToolNames;
import dev.sepia.gateway.server.ToolServer;
import dev.sepia.gateway.server.ToolServers;
import dev.sepia.gateway.tool.Tool;
import dev.sepia.gateway.tool.ToolLimits;
import dev.sepia.gateway.tool.Toolbox;
import dev.sepia.gateway.upstream.Allowance;
import dev.sepia.gateway.upstream.ServerFailure;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Lists a caller's tools. Servers are asked at the same time, and one that fails drops out alone. */
@Service
public class ToolLists {
    private static final Logger LOG = LoggerFactory.getLogger(ToolLists.class);
    private static final int TOOLS_PER_PAGE = 1_000;
    private static final int BYTES_PER_PAGE = 1 << 20;
    private static final int GATHERED_BYTES = 64 << 20;
    private static final Pattern CURSOR = Pattern.compile("(\\d{1,15})\\.(\\w+)");
    /** A name look-up ignores the allowance, and the ledger needs a moment after it. */
    private static final Duration GRACE = Duration.ofSeconds(2);
    /** A server that failed last time does not hold up the others again. Its attempt goes on, for the next list. */
    private static final Duration SECOND_CHANCE = Duration.ofSeconds(1);

    private final GatheredTools gathered = new GatheredTools(GATHERED_BYTES);

    private final ToolServers servers;
    private final Sessions sessions;
    private final Catalog catalog;
    private final ToolLimits limits;

    ToolLists(ToolServers servers, Sessions sessions, Catalog catalog, ToolLimits limits) {
        this.servers = servers;
        this.sessions = sessions;
        this.catalog = catalog;
        this.limits = limits;
    }

    /** What came of asking one server. */
    public sealed interface Entry {
        ToolServer server();
    }

    public record Listed(ToolServer server, Listing listing) implements Entry {}

    public record Unavailable(ToolServer server, String reason) implements Entry {}

    /** Every server of the toolbox, with a list no older than {@code since}. */
    public List<Entry> all(Toolbox toolbox, Instant since) {
        return ask(toolbox, serversOf(toolbox), since);
    }

    /** One tool as its server lists it now. Only that server is asked, and a hidden tool is not found. */
    public Tool get(Toolbox.OfWorkspace toolbox, String name) {
        List<ToolServer> named =
                ToolNames.serverOf(name)
                        .flatMap(server -> servers.named(toolbox.caller(), toolbox.workspace(), server))
                        .stream()
                        .toList();
        return ask(toolbox, named, Instant.now()).stream()
                .findFirst()
                .flatMap(entry -> switch (entry) {
                    case Unavailable failed -> throw ErrorCode.UNAVAILABLE.exception(failed.reason());
                    case Listed listed -> listed.listing().find(toolbox, name).filter(listed.listing()::clears);
                })
                .orElseThrow(
                        () -> ErrorCode.NOT_FOUND.exception("You have no such tool, or its definition awaits review."));
    }

    /** Answers {@code tools/list}. The first page is always live, and a page holds whole servers. */
    public Reply page(Toolbox toolbox, String cursor) {
        Matcher position = CURSOR.matcher(cursor);
        if (!cursor.isEmpty() && !position.matches()) {
            return Reply.error(ErrorCodes.INVALID_PARAMS, "The cursor must be the nextCursor of the page before.");
        }
        Instant since = cursor.isEmpty() ? Instant.now() : Instant.ofEpochMilli(Long.parseLong(position.group(1)));
        String from = cursor.isEmpty() ? "" : position.group(2);
        List<ToolServer> remaining = serversOf(toolbox).stream()
                .filter(server -> server.id().compareTo(from) >= 0)
                .toList();
        ObjectNode result = Mcp.object();
        ArrayNode tools = result.putArray("tools");
        int bytes = 0;
        for (Entry entry : ask(toolbox, remaining, since)) {
            ToolServer server = entry.server();
            if (tools.size() >= TOOLS_PER_PAGE || bytes >= BYTES_PER_PAGE) {
                result.put("nextCursor", since.toEpochMilli() + "." + server.id());
                break;
            }
            switch (entry) {
                case Unavailable failed
                when toolbox instanceof Toolbox.OfServer -> {
                    return Reply.error(ErrorCodes.INTERNAL_ERROR, failed.reason());
                }
                case Unavailable failed -> note(result, "unavailable", server).put("reason", failed.reason());
                case Listed listed -> {
                    Sightings.Verdict verdict = listed.listing().verdict();
                    for (Tool tool : verdict.cleared()) {
                        bytes += tool.json().length();
                        tools.add(tool.definition().put("name", toolbox.nameOf(server, tool.name())));
                    }
                    if (verdict.held() > 0) {
                        note(result, "held", server).put("tools", verdict.held());
                    }
                }
            }
        }
        return new Reply.Result(result);
    }

    private List<ToolServer> serversOf(Toolbox toolbox) {
        return toolbox instanceof Toolbox.OfServer one
                ? List.of(one.server())
                : servers.all(toolbox.caller(), toolbox.workspace());
    }

    private List<Entry> ask(Toolbox toolbox, List<ToolServer> all, Instant since) {
        Allowance allowance = limits.forListing(all.size());
        var done = new CompletableFuture<Void>();
        List<CompletableFuture<Entry>> entries = new ArrayList<>();
        for (ToolServer server : all) {
            ServerFailure last = all.size() == 1 ? null : sessions.with(server, toolbox.abilities()).lastFailure;
            entries.add(CompletableFuture.supplyAsync(
                            () -> holdUntil(done, ask(server, toolbox.abilities(), since, allowance)),
                            Thread::startVirtualThread)
                    .completeOnTimeout(
                            unavailable(server, last == null ? allowance.tooSlow() : last.reason()),
                            (last == null ? allowance.timeLeft().plus(GRACE) : SECOND_CHANCE).toNanos(),
                            TimeUnit.NANOSECONDS));
        }
        try {
            return entries.stream().map(CompletableFuture::join).toList();
        } finally {
            done.complete(null);
        }
    }

    private Entry holdUntil(CompletableFuture<Void> done, Entry entry) {
        Collection<Tool> tools =
                entry instanceof Listed listed ? listed.listing().tools() : List.of();
        if (!gathered.hold(tools)) {
            return unavailable(entry.server(), "is left out, as Sepia has too many lists in progress; try again");
        }
        var _ = done.thenRun(() -> gathered.release(tools));
        return entry;
    }

    private Entry ask(ToolServer server, Set<Ability> abilities, Instant since, Allowance allowance) {
        try {
            return new Listed(server, catalog.since(since, server, abilities, allowance));
        } catch (ServerFailure failure) {
            return unavailable(server, failure.reason());
        } catch (RuntimeException failure) {
            LOG.error("Listing the tools of {} failed", server.id(), failure);
            return unavailable(server, "could not be listed; Sepia's log says why");
        }
    }

    private static Entry unavailable(ToolServer server, String reason) {
        return new Unavailable(server, server.sentence(reason));
    }

    private static ObjectNode note(ObjectNode result, String kind, ToolServer server) {
        return result.withObjectProperty("_meta")
                .withArrayProperty("dev.sepia/" + kind)
                .addObject()
                .put("server", server.name())
                .put("serverId", server.id());
    }
}
