package dev.sepia.gateway.catalog;

import static io.modelcontextprotocol.spec.McpSchema.METHOD_TOOLS_LIST;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import dev.sepia.gateway.protocol.Ability;
import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.protocol.Reply;
import dev.sepia.gateway.review.Sightings;
import dev.sepia.gateway.server.ToolNames;
import dev.sepia.gateway.server.ToolServer;
import dev.sepia.gateway.tool.Tool;
import dev.sepia.gateway.tool.ToolLimits;
import dev.sepia.gateway.upstream.Allowance;
import dev.sepia.gateway.upstream.Request;
import dev.sepia.gateway.upstream.ServerFailure;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Asks servers for their tools, and remembers the answer until it is old, or a notification or an apply outdates it. */
@Service
public class Catalog {
    public static final Duration FRESH_FOR = Duration.ofSeconds(30);

    private static final Logger LOG = LoggerFactory.getLogger(Catalog.class);
    private static final long REMEMBERED_BYTES = 64L << 20;

    /** Each person has a list of their own, and a definition that many are shown is held once. */
    private final Interner<Tool> definitions = Interners.newWeakInterner();

    private final Sessions sessions;
    private final Sightings sightings;
    private final Cache<ServerSession, Listing> remembered = Caffeine.newBuilder()
            .expireAfterWrite(FRESH_FOR)
            .maximumWeight(REMEMBERED_BYTES)
            .<ServerSession, Listing>weigher((_, listing) -> listing.weight())
            .build();

    Catalog(Sessions sessions, Sightings sightings) {
        this.sessions = sessions;
        this.sightings = sightings;
    }

    /** The last list, if nothing has outdated it. */
    public Optional<Listing> remembered(ToolServer server, ServerSession session) {
        return Optional.ofNullable(remembered.getIfPresent(session))
                .filter(listing ->
                        listing.askedAt().isAfter(session.changedAt()) && listing.followsTheLastApplyOf(server));
    }

    /** A list for which the server was asked no earlier than {@code since}. Concurrent callers share one. */
    public Listing since(Instant since, ToolServer server, Set<Ability> abilities, Allowance allowance)
            throws ServerFailure {
        ServerSession session = sessions.with(server, abilities);
        allowance.lock(session.listing);
        try {
            Optional<Listing> recent = remembered(server, session)
                    .filter(listing -> !listing.askedAt().isBefore(since));
            if (recent.isPresent()) {
                return recent.get();
            }
            Instant askedAt = Instant.now();
            List<Tool> tools = fetch(server, session, allowance);
            var verdict =
                    sightings.observe(server, tools, askedAt, () -> forOtherClients(server, abilities, allowance));
            var listing = new Listing(server, askedAt, tools, verdict);
            remembered.put(session, listing);
            session.lastFailure = null;
            return listing;
        } catch (ServerFailure failure) {
            if (session.lastFailure == null) {
                LOG.warn("The server {} ({}) {}", server.name(), server.id(), failure.reason());
            }
            session.lastFailure = failure;
            throw failure;
        } finally {
            session.listing.unlock();
        }
    }

    private List<Tool> forOtherClients(ToolServer server, Set<Ability> own, Allowance allowance) {
        List<Tool> tools = new ArrayList<>();
        for (Set<Ability> abilities : List.of(Set.<Ability>of(), Ability.ALL)) {
            if (!abilities.equals(own)) {
                ServerSession session = sessions.unshared(server, abilities);
                try {
                    tools.addAll(fetch(server, session, allowance.again()));
                } catch (ServerFailure failure) {
                    LOG.debug("Tools for other clients will wait for review: the server {}", failure.reason());
                } finally {
                    session.client().end();
                }
            }
        }
        return tools;
    }

    /** Follows all pages. Of two tools that would have one name, the first counts. */
    private List<Tool> fetch(ToolServer server, ServerSession session, Allowance whole) throws ServerFailure {
        Allowance allowance = whole.part(ToolLimits.MEBIBYTES_PER_SERVER);
        Map<String, Tool> tools = new LinkedHashMap<>();
        ObjectNode params = Mcp.object();
        for (int page = 0; page < ToolLimits.PAGES_PER_SERVER; page++) {
            Reply reply =
                    session.client().request(new Request(METHOD_TOOLS_LIST, params, server.credentials(), allowance));
            if (reply instanceof Reply.Rejection rejection && rejection.code() == ErrorCodes.METHOD_NOT_FOUND) {
                return List.of();
            }
            if (!(reply instanceof Reply.Result(ObjectNode result))
                    || !result.path("tools").isArray()) {
                throw ServerFailure.beforeRunning("did not list any tools");
            }
            for (JsonNode definition : result.path("tools")) {
                Tool.read(definition)
                        .map(definitions::intern)
                        .ifPresent(tool -> tools.putIfAbsent(ToolNames.qualify(server.name(), tool.name()), tool));
                if (tools.size() > ToolLimits.TOOLS_PER_SERVER) {
                    throw ServerFailure.beforeRunning(
                            "lists more than %d tools".formatted(ToolLimits.TOOLS_PER_SERVER));
                }
            }
            String cursor = result.path("nextCursor").stringValue("");
            if (cursor.isEmpty()) {
                return List.copyOf(tools.values());
            }
            params = Mcp.object().put("cursor", cursor);
        }
        throw ServerFailure.beforeRunning("lists more than %d pages of tools".formatted(ToolLimits.PAGES_PER_SERVER));
    }
}
