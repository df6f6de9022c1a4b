package dev.sepia.gateway.connection;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.gateway.connection.oauth.Challenge;
import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.tool.ToolLimits;
import dev.sepia.gateway.upstream.Credentials;
import dev.sepia.gateway.upstream.Request;
import dev.sepia.gateway.upstream.ServerClient;
import dev.sepia.gateway.upstream.ServerClients;
import dev.sepia.gateway.upstream.ServerFailure;
import io.modelcontextprotocol.spec.McpSchema;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Knocks at a server, to learn whether it speaks MCP and what it wants to see. */
@Component
class ServerProbe {
    private final ServerClients clients;
    private final ToolLimits limits;

    ServerProbe(ServerClients clients, ToolLimits limits) {
        this.clients = clients;
        this.limits = limits;
    }

    /** Empty if the server lists its tools to one who presents these headers. */
    Optional<Challenge> knock(URI url, Map<String, String> headers) {
        var visitor = new Visitor(headers);
        ServerClient client = clients.create(url, false, Set.of(), _ -> {});
        try {
            var _ = client.request(
                    new Request(McpSchema.METHOD_TOOLS_LIST, Mcp.object(), visitor, limits.forListing(1)));
            return Optional.empty();
        } catch (ServerFailure failure) {
            return Optional.of(visitor.challenge.orElseThrow(() -> ErrorCode.FAILED_PRECONDITION.exception(
                    "server_unusable", "The server at %s %s.".formatted(url, failure.reason()))));
        } finally {
            client.end();
        }
    }

    private static final class Visitor implements Credentials {
        private final Map<String, String> headers;
        private volatile Optional<Challenge> challenge = Optional.empty();

        Visitor(Map<String, String> headers) {
            this.headers = headers;
        }

        @Override
        public Map<String, String> headers() {
            return headers;
        }

        @Override
        public boolean renew(Refusal refusal) {
            challenge = Optional.of(Challenge.parse(refusal.challenge()));
            return false;
        }
    }
}
