package dev.sepia.gateway.tool;

import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.protocol.Reply;
import dev.sepia.gateway.upstream.Allowance;
import dev.sepia.gateway.upstream.ServerClient;
import dev.sepia.gateway.upstream.ServerFailure;
import io.modelcontextprotocol.spec.McpSchema;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One server's tools as one Principal sees them. */
final class ServerTools {
    private static final Duration FRESH_FOR = Duration.ofSeconds(30);

    private final String serverName;
    private final ServerClient client;
    private volatile Names names = new Names(Map.of(), Set.of(), Instant.MIN);

    ServerTools(String serverName, ServerClient client) {
        this.serverName = serverName;
        this.client = client;
    }

    ServerClient client() {
        return client;
    }

    /** Asks the server, through all its pages. */
    List<Tool> list(Allowance listing) throws ServerFailure {
        Allowance allowance = listing.part(ToolLimits.MEBIBYTES_PER_SERVER);
        Map<String, Tool> tools = new LinkedHashMap<>();
        ObjectNode params = Mcp.object();
        for (int page = 0; page < ToolLimits.PAGES_PER_SERVER; page++) {
            if (!(client.request(McpSchema.METHOD_TOOLS_LIST, params, allowance)
                            instanceof Reply.Result(JsonNode result))
                    || !result.path("tools").isArray()) {
                throw ServerFailure.beforeRunning("did not list any tools");
            }
            for (JsonNode definition : result.path("tools")) {
                Tool.read(serverName, definition).ifPresent(tool -> tools.putIfAbsent(tool.qualifiedName(), tool));
            }
            String cursor = result.path("nextCursor").asString("");
            if (cursor.isEmpty()) {
                names = Names.of(tools.values());
                return List.copyOf(tools.values());
            }
            params = Mcp.object().put("cursor", cursor);
        }
        throw ServerFailure.beforeRunning("lists more than %d pages of tools".formatted(ToolLimits.PAGES_PER_SERVER));
    }

    /** The server's own name for a tool that it lists. It asks the server unless it saw the tool there lately. */
    Optional<String> find(String name, boolean qualified, ToolLimits limits) throws ServerFailure {
        Names known = names;
        Optional<String> found = known.find(name, qualified);
        if (found.isPresent() && known.listedAt().plus(FRESH_FOR).isAfter(Instant.now())) {
            return found;
        }
        return Names.of(list(limits.forListing())).find(name, qualified);
    }

    private record Names(Map<String, String> byQualifiedName, Set<String> own, Instant listedAt) {
        static Names of(Collection<Tool> tools) {
            Map<String, String> names = tools.stream().collect(Collectors.toMap(Tool::qualifiedName, Tool::name));
            return new Names(names, Set.copyOf(names.values()), Instant.now());
        }

        Optional<String> find(String name, boolean qualified) {
            return qualified
                    ? Optional.ofNullable(byQualifiedName.get(name))
                    : Optional.of(name).filter(own::contains);
        }
    }
}
