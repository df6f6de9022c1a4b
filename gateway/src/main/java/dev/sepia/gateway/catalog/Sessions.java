package dev.sepia.gateway.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Scheduler;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.gateway.protocol.Ability;
import dev.sepia.gateway.server.ToolServer;
import dev.sepia.gateway.upstream.ServerClients;
import java.net.URI;
import java.time.Duration;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Keeps a session for each Principal and revision of a server, so that one person's state never reaches another. */
@Component
public class Sessions {
    private final ServerClients clients;
    private final Cache<Key, ServerSession> open = Caffeine.newBuilder()
            .maximumSize(20_000)
            .expireAfterAccess(Duration.ofMinutes(30))
            .scheduler(Scheduler.systemScheduler())
            .<Key, ServerSession>evictionListener((_, session, _) -> {
                if (session != null) {
                    session.client().end();
                }
            })
            .build();

    Sessions(ServerClients clients) {
        this.clients = clients;
    }

    public ServerSession with(ToolServer server, Set<Ability> abilities) {
        return open.get(
                new Key(
                        server.id(),
                        server.revision(),
                        server.endpoint(),
                        server.subject(),
                        server.viewer(),
                        abilities),
                _ -> unshared(server, abilities));
    }

    /** One that its user must end. */
    ServerSession unshared(ToolServer server, Set<Ability> abilities) {
        return new ServerSession(clients, server, abilities);
    }

    private record Key(
            String server, long revision, URI endpoint, PrincipalId subject, String viewer, Set<Ability> abilities) {}
}
