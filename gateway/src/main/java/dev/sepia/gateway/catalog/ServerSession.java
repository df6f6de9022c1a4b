package dev.sepia.gateway.catalog;

import static io.modelcontextprotocol.spec.McpSchema.METHOD_NOTIFICATION_TOOLS_LIST_CHANGED;

import dev.sepia.gateway.protocol.Ability;
import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.server.ToolServer;
import dev.sepia.gateway.upstream.ServerClient;
import dev.sepia.gateway.upstream.ServerClients;
import dev.sepia.gateway.upstream.ServerFailure;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One Principal's session with one server, and those who listen to it on this replica. */
public final class ServerSession {
    final ReentrantLock listing = new ReentrantLock();
    /** Why the last listing failed, if it did. */
    volatile @Nullable ServerFailure lastFailure;

    private final ServerClient client;
    private final Set<Consumer<JsonNode>> listeners = ConcurrentHashMap.newKeySet();
    private volatile Instant changedAt = Instant.MIN;

    ServerSession(ServerClients clients, ToolServer server, Set<Ability> abilities) {
        client = clients.create(server.endpoint(), server.statelessFirst(), abilities, this::hear);
    }

    public ServerClient client() {
        return client;
    }

    /** The listener hears the server's notifications of change, and must not block. */
    public void addListener(Consumer<JsonNode> listener) {
        listeners.add(listener);
    }

    public void removeListener(Consumer<JsonNode> listener) {
        listeners.remove(listener);
    }

    /** When the server last said that its tools had changed. */
    Instant changedAt() {
        return changedAt;
    }

    private void hear(JsonNode notification) {
        if (Mcp.methodOf(notification).equals(METHOD_NOTIFICATION_TOOLS_LIST_CHANGED)) {
            changedAt = Instant.now();
        }
        listeners.forEach(listener -> listener.accept(notification));
    }
}
