package dev.sepia.gateway.connection;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.gateway.server.ToolServer;
import dev.sepia.gateway.server.ToolSource;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The servers that Connections name. */
@Component
class ConnectionServers implements ToolSource {
    private final ConnectionTable table;
    private final ConnectionCredentials credentials;

    ConnectionServers(ConnectionTable table, ConnectionCredentials credentials) {
        this.table = table;
        this.credentials = credentials;
    }

    @Override
    public List<ToolServer> all(Caller caller, WorkspaceId workspace) {
        return table.list(caller, workspace, "", Connections.MOST_PER_WORKSPACE).stream()
                .flatMap(connection -> server(caller, connection).stream())
                .toList();
    }

    @Override
    public boolean owns(String serverId) {
        return serverId.startsWith(ConnectionId.PREFIX + "_");
    }

    @Override
    public Optional<ToolServer> find(Caller caller, String serverId) {
        return table.find(caller, new ConnectionId(serverId)).flatMap(connection -> server(caller, connection));
    }

    Optional<ToolServer> server(Caller caller, Connection connection) {
        if (!connection.mayBeUsedBy(caller)) {
            return Optional.empty();
        }
        SignIn signIn = connection.signIn();
        return Optional.of(new ToolServer(
                connection.id().value(),
                connection.prefix(),
                connection.workspaceId(),
                connection.url(),
                Math.max(connection.revision(), signIn == null ? 0 : signIn.revision()),
                false,
                new ToolServer.External(),
                caller.principalId(),
                connection.oauth() != null,
                false,
                credentials.of(connection, caller.principalId())));
    }
}
