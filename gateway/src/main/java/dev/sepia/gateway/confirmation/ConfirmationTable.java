package dev.sepia.gateway.confirmation;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.storage.NamedLocks;
import dev.sepia.core.storage.PageRequest;
import dev.sepia.gateway.confirmation.Confirmation.Status;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
class ConfirmationTable {
    private static final String SELECT = """
            select * from (
                select *, case when status in ('PENDING', 'APPROVED') and expires_at <= now() then 'EXPIRED' else status end
                    as current_status
                from tool_confirmation) confirmation
            """;

    private final JdbcClient jdbc;

    ConfirmationTable(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Held by whoever claims or decides one of the credential's confirmations. */
    void lock(String credentialId) {
        NamedLocks.take(jdbc, "confirmations/" + credentialId);
    }

    Optional<Confirmation> find(ConfirmationId id) {
        return jdbc.sql(SELECT + "where id = ?")
                .param(id.value())
                .query(ConfirmationTable::read)
                .optional();
    }

    List<Confirmation> unexpired(String credentialId) {
        return jdbc.sql(SELECT + "where credential_id = ? and expires_at > now() order by id desc")
                .param(credentialId)
                .query(ConfirmationTable::read)
                .list();
    }

    List<Confirmation> list(
            WorkspaceId workspace, @Nullable String principal, @Nullable Status status, PageRequest page) {
        return jdbc.sql(SELECT + """
                        where workspace_id = :workspace and principal_id = coalesce(:principal, principal_id)
                          and current_status = coalesce(:status, current_status)
                          and id < :before order by id desc limit :rows""")
                .param("workspace", workspace.value())
                .param("principal", principal)
                .param("status", status == null ? null : status.name())
                .param("before", page.before())
                .param("rows", page.rows())
                .query(ConfirmationTable::read)
                .list();
    }

    Confirmation save(Confirmation confirmation) {
        PrincipalId decidedBy = confirmation.decidedBy();
        jdbc.sql("""
                        insert into tool_confirmation values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) on conflict (id) do update
                        set status = excluded.status, decided_by = excluded.decided_by, expires_at = excluded.expires_at""")
                .param(confirmation.id().value())
                .param(confirmation.workspaceId().value())
                .param(confirmation.principalId().value())
                .param(confirmation.credentialId())
                .param(confirmation.serverId())
                .param(confirmation.server())
                .param(confirmation.tool())
                .param(confirmation.fingerprint())
                .param(confirmation.status().name())
                .param(decidedBy == null ? null : decidedBy.value())
                .param(Timestamp.from(confirmation.createdAt()))
                .param(Timestamp.from(confirmation.expiresAt()))
                .update();
        return confirmation;
    }

    private static Confirmation read(ResultSet row, int unused) throws SQLException {
        String decidedBy = row.getString("decided_by");
        return new Confirmation(
                new ConfirmationId(row.getString("id")),
                new WorkspaceId(row.getString("workspace_id")),
                new PrincipalId(row.getString("principal_id")),
                row.getString("credential_id"),
                row.getString("server_id"),
                row.getString("server"),
                row.getString("tool"),
                row.getString("fingerprint"),
                Status.valueOf(row.getString("current_status")),
                decidedBy == null ? null : new PrincipalId(decidedBy),
                row.getTimestamp("created_at").toInstant(),
                row.getTimestamp("expires_at").toInstant());
    }
}
