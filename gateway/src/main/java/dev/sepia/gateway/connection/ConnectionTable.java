package dev.sepia.gateway.connection;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.Role;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.json.Json;
import dev.sepia.core.storage.NamedLocks;
import dev.sepia.gateway.connection.oauth.OAuthClient;
import java.net.URI;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
class ConnectionTable {
    private static final String SELECT = """
            select connection.*, own.revision as sign_in, own.scopes, own.missing_scopes, own.signed_in_at
            from mcp_connection connection
            left join mcp_sign_in own on own.connection_id = connection.id and own.principal_id = ?
                and (own.ends_at is null or own.ends_at > now())
            """;

    private final JdbcClient jdbc;

    ConnectionTable(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Held by whoever changes one of the Workspace's Connections, or signs in to one. */
    void lock(WorkspaceId workspace) {
        NamedLocks.take(jdbc, "connections/" + workspace.value());
    }

    Optional<Connection> find(Caller reader, ConnectionId id) {
        return jdbc.sql(SELECT + "where id = ?")
                .params(reader.principalId().value(), id.value())
                .query(ConnectionTable::read)
                .optional();
    }

    List<Connection> list(Caller reader, WorkspaceId workspace, String after, int rows) {
        return jdbc.sql(SELECT + "where connection.workspace_id = ? and id > ? order by id limit ?")
                .params(reader.principalId().value(), workspace.value(), after, rows)
                .query(ConnectionTable::read)
                .list();
    }

    List<String> names(WorkspaceId workspace) {
        return jdbc.sql("select name from mcp_connection where workspace_id = ?")
                .param(workspace.value())
                .query((row, _) -> row.getString(1))
                .list();
    }

    ConnectionId insert(Caller caller, WorkspaceId workspace, String name, String prefix, Role role, Target target) {
        ConnectionId id = ConnectionId.next();
        jdbc.sql("insert into mcp_connection values (?, ?, ?, ?, ?, ?, ?, ?::json, ?)")
                .params(id.value(), workspace.value(), name, prefix, role.name())
                .params(columns(target))
                .param(caller.principalId().value())
                .update();
        return id;
    }

    void setTarget(ConnectionId id, Target target) {
        jdbc.sql("update mcp_connection set url = ?, header_name = ?, oauth = ?::json, revision = default where id = ?")
                .params(columns(target))
                .param(id.value())
                .update();
    }

    void setRole(ConnectionId id, Role role) {
        jdbc.sql("update mcp_connection set role = ? where id = ?")
                .params(role.name(), id.value())
                .update();
    }

    void delete(ConnectionId id) {
        jdbc.sql("delete from mcp_connection where id = ?").param(id.value()).update();
    }

    private static List<@Nullable String> columns(Target target) {
        return Arrays.<@Nullable String>asList(
                target.url().toString(),
                target.headerName(),
                target.oauth() == null ? null : Json.MAPPER.writeValueAsString(target.oauth()));
    }

    private static Connection read(ResultSet row, int unused) throws SQLException {
        String oauth = row.getString("oauth");
        return new Connection(
                new ConnectionId(row.getString("id")),
                new WorkspaceId(row.getString("workspace_id")),
                row.getString("name"),
                row.getString("prefix"),
                Role.valueOf(row.getString("role")),
                URI.create(row.getString("url")),
                row.getString("header_name"),
                oauth == null ? null : Json.MAPPER.readValue(oauth, OAuthClient.class),
                new PrincipalId(row.getString("created_by")),
                row.getTimestamp("created_at").toInstant(),
                row.getLong("revision"),
                row.getObject("sign_in") == null ? null : SignInTable.read(row, unused));
    }
}
