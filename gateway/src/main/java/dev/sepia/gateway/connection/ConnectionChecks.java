package dev.sepia.gateway.connection;

import dev.sepia.core.access.Caller;
import dev.sepia.gateway.catalog.Listing;
import dev.sepia.gateway.catalog.ToolLists;
import dev.sepia.gateway.tool.Toolbox;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Lists a Connection's tools as the caller, which also puts the new ones up for review. */
@Service
public class ConnectionChecks {
    private final ConnectionServers servers;
    private final ToolLists lists;

    ConnectionChecks(ConnectionServers servers, ToolLists lists) {
        this.servers = servers;
        this.lists = lists;
    }

    /**
     * What came of it.
     *
     * @param tools how many the caller's agents can use
     * @param held how many more wait for review
     * @param problem why the server listed none
     */
    public record ConnectionCheck(
            int tools, int held, @Nullable String problem) {}

    public ConnectionCheck check(Caller caller, Connection connection) {
        return servers.server(caller, connection)
                .map(server -> switch (lists.all(new Toolbox.OfServer(caller, server, Set.of()), Instant.now())
                        .getFirst()) {
                    case ToolLists.Listed(var _, Listing listing) ->
                        new ConnectionCheck(
                                listing.fingerprints().size(), listing.verdict().held(), null);
                    case ToolLists.Unavailable(var _, String reason) -> new ConnectionCheck(0, 0, reason);
                })
                .orElseGet(() -> new ConnectionCheck(
                        0,
                        0,
                        "Using it needs the role %s."
                                .formatted(connection.role().wireName())));
    }
}
