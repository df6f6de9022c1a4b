package dev.sepia.gateway.tool;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Scheduler;
import dev.sepia.gateway.server.ToolServer;
import dev.sepia.gateway.upstream.ServerClients;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** Keeps a session for each Principal and revision of a server, so that one person's state never reaches another. */
@Component
class Sessions {
    private final ServerClients clients;
    private final Cache<ToolServer, ServerTools> open = Caffeine.newBuilder()
            .maximumSize(5_000)
            .expireAfterAccess(Duration.ofMinutes(30))
            .scheduler(Scheduler.systemScheduler())
            .<ToolServer, ServerTools>evictionListener((_, tools, _) -> {
                if (tools != null) {
                    Thread.startVirtualThread(tools.client()::end);
                }
            })
            .build();

    Sessions(ServerClients clients) {
        this.clients = clients;
    }

    ServerTools with(ToolServer server) {
        return open.get(server, _ -> new ServerTools(server.name(), clients.create(server.endpoint())));
    }
}
