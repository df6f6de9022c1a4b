package dev.sepia.gateway.server;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Service;

/** The servers of all sources. */
@Service
public class ToolServers {
    private final List<ToolSource> sources;
    /** Only says where to look first. The ledger's answer decides. */
    private final Cache<Name, String> lastSeen =
            Caffeine.newBuilder().maximumSize(50_000).build();

    ToolServers(List<ToolSource> sources) {
        this.sources = sources;
    }

    /** In the order of their ids. */
    public List<ToolServer> all(Caller caller, WorkspaceId workspace) {
        caller.require(Action.READ, workspace);
        List<ToolServer> all = sources.stream()
                .flatMap(source -> source.all(caller, workspace).stream())
                .sorted(Comparator.comparing(ToolServer::id))
                .toList();
        all.forEach(server -> lastSeen.put(new Name(workspace, server.name()), server.id()));
        return all;
    }

    public Optional<ToolServer> find(Caller caller, String id) {
        return sources.stream()
                .filter(source -> source.owns(id))
                .findFirst()
                .flatMap(source -> source.find(caller, id));
    }

    public Optional<ToolServer> named(Caller caller, WorkspaceId workspace, String name) {
        return Optional.ofNullable(lastSeen.getIfPresent(new Name(workspace, name)))
                .flatMap(id -> find(caller, id))
                .filter(server -> server.name().equals(name))
                .or(() -> all(caller, workspace).stream()
                        .filter(server -> server.name().equals(name))
                        .findFirst());
    }

    private record Name(WorkspaceId workspace, String name) {}
}
