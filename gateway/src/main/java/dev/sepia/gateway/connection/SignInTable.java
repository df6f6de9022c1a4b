package dev.sepia.gateway.connection;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.gateway.connection.oauth.ScopeSet;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
class SignInTable {
    private final JdbcClient jdbc;

    SignInTable(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** In place of the person's earlier one. From {@code endsAt} on, the person counts as signed out. */
    SignIn insert(Connection connection, PrincipalId person, ScopeSet scopes, @Nullable Instant endsAt) {
        jdbc.sql("delete from mcp_sign_in where connection_id = ? and principal_id = ?")
                .params(connection.id().value(), person.value())
                .update();
        return jdbc.sql("""
                        insert into mcp_sign_in (connection_id, principal_id, workspace_id, scopes, ends_at)
                        values (?, ?, ?, ?, ?) returning *, revision as sign_in""")
                .params(
                        connection.id().value(),
                        person.value(),
                        connection.workspaceId().value(),
                        column(scopes))
                .param(endsAt == null ? null : Timestamp.from(endsAt))
                .query(SignInTable::read)
                .single();
    }

    /** Returns false if it had ended already. */
    boolean delete(SignIn signIn) {
        return jdbc.sql("delete from mcp_sign_in where revision = ?")
                        .param(signIn.revision())
                        .update()
                > 0;
    }

    void deleteAll(ConnectionId connection) {
        jdbc.sql("delete from mcp_sign_in where connection_id = ?")
                .param(connection.value())
                .update();
    }

    void setMissingScopes(SignIn signIn, ScopeSet scopes) {
        jdbc.sql("update mcp_sign_in set missing_scopes = ? where revision = ?")
                .params(column(scopes), signIn.revision())
                .update();
    }

    /** Takes the right to refresh, unless another holds it. Returns the lease's number. */
    Optional<Long> lease(SignIn signIn, Duration time) {
        return jdbc.sql("""
                        update mcp_sign_in set leases = leases + 1, leased_until = now() + make_interval(secs => ?)
                        where revision = ? and (leased_until is null or leased_until < now()) returning leases""")
                .params(time.toSeconds(), signIn.revision())
                .query(Long.class)
                .optional();
    }

    /** Returns false if the sign-in has ended, or another has taken the lease over. */
    boolean release(SignIn signIn, long lease) {
        return jdbc.sql("update mcp_sign_in set leased_until = null where revision = ? and leases = ?")
                        .params(signIn.revision(), lease)
                        .update()
                > 0;
    }

    boolean isLeased(SignIn signIn) {
        return jdbc.sql("select exists (select from mcp_sign_in where revision = ? and leased_until > now())")
                .param(signIn.revision())
                .query(Boolean.class)
                .single();
    }

    static SignIn read(ResultSet row, int unused) throws SQLException {
        return new SignIn(
                row.getLong("sign_in"),
                scopes(row, "scopes"),
                scopes(row, "missing_scopes"),
                row.getTimestamp("signed_in_at").toInstant());
    }

    private static ScopeSet scopes(ResultSet row, String column) throws SQLException {
        return new ScopeSet(List.of((String[]) row.getArray(column).getArray()));
    }

    private static String[] column(ScopeSet scopes) {
        return scopes.names().toArray(String[]::new);
    }
}
