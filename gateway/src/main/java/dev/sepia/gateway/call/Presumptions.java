package dev.sepia.gateway.call;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.gateway.server.ToolServer;
import dev.sepia.gateway.server.ToolServers;
import dev.sepia.gateway.tool.Toolbox;
import java.time.Duration;
import java.util.Optional;
import org.springframework.stereotype.Component;

/**
 * Saves most calls the query that authorises them. A presumption allows nothing by itself: the statement that begins a
 * call accepts it only while the Workspace's {@code access_version} is one that was read before the query.
 */
@Component
class Presumptions {
    private final ToolServers servers;
    private final Cache<WorkspaceId, String> versions = briefly();
    private final Cache<Question, Presumption> answers = briefly();

    Presumptions(ToolServers servers) {
        this.servers = servers;
    }

    record Presumption(ToolServer server, String accessVersion) {}

    /** The toolbox holds the caller's roles and credential, which every request reads anew. */
    private record Question(Toolbox.OfWorkspace toolbox, String server) {}

    Optional<Presumption> about(Toolbox.OfWorkspace toolbox, String server) {
        return Optional.ofNullable(answers.getIfPresent(new Question(toolbox, server)));
    }

    /** Asks the ledger, and remembers its answer for the next call. */
    Optional<ToolServer> authorise(Toolbox.OfWorkspace toolbox, String name) {
        var question = new Question(toolbox, name);
        answers.invalidate(question);
        String versionBefore = versions.getIfPresent(toolbox.workspace());
        Optional<ToolServer> server = servers.named(toolbox.caller(), toolbox.workspace(), name);
        if (versionBefore != null) {
            server.filter(ToolServer::followsAccessVersion)
                    .ifPresent(found -> answers.put(question, new Presumption(found, versionBefore)));
        }
        return server;
    }

    void saw(WorkspaceId workspace, String accessVersion) {
        versions.put(workspace, accessVersion);
    }

    private static <K, V> Cache<K, V> briefly() {
        return Caffeine.newBuilder()
                .maximumSize(1000)
                .expireAfterWrite(Duration.ofMinutes(10))
                .executor(Runnable::run)
                .build();
    }
}
