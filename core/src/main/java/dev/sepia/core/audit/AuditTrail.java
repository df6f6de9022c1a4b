package dev.sepia.core.audit;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.json.Json;
import dev.sepia.core.storage.Identifier;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

@Service
public class AuditTrail implements Audit {
    private final JdbcClient jdbc;

    AuditTrail(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    @Override
    public void record(
            @Nullable WorkspaceId workspace,
            @Nullable PrincipalId actor,
            String action,
            Identifier target,
            Map<String, ?> details) {
        jdbc.sql("""
                insert into audit_event values (:id, :workspace, :actor, :action, :target, :details::json, clock_timestamp(),
                    coalesce((select capsule_id from run where id = :target and :action !~ '^run.step_(?!failed)'),
                             (select capsule_id from state_version where id = :target),
                             (select id from capsule where id = :target)))""")
                .param("id", Identifier.next("evt"))
                .param("workspace", workspace == null ? null : workspace.value())
                .param("actor", actor == null ? null : actor.value())
                .param("action", action)
                .param("target", target.value())
                .param("details", Json.MAPPER.writeValueAsString(details))
                .update();
    }

    /**
     * Newest first. With a target, only the events about that record. With a Capsule, only the events about it, its
     * StateVersions and its Runs, and of their steps only the failures.
     */
    public Page<AuditEvent> list(
            Caller caller, WorkspaceId workspace, @Nullable String target, @Nullable String capsule, PageRequest page) {
        caller.require(Action.READ, workspace);
        String filter = (target == null ? "" : " and target_id = :target")
                + (capsule == null ? "" : " and capsule_id = :capsule");
        List<AuditEvent> rows = jdbc.sql("select * from audit_event where workspace_id = :workspace" + filter
                        + " and id < :before order by id desc limit :rows")
                .param("workspace", workspace.value())
                .param("target", target)
                .param("capsule", capsule)
                .param("before", page.before())
                .param("rows", page.rows())
                .query(AuditTrail::read)
                .list();
        return page.of(rows, AuditEvent::id);
    }

    private static AuditEvent read(ResultSet row, int unused) throws SQLException {
        return new AuditEvent(
                new AuditEvent.AuditEventId(row.getString("id")),
                row.getString("workspace_id"),
                row.getString("actor_id"),
                row.getString("action"),
                row.getString("target_id"),
                Json.MAPPER.readTree(row.getString("details")),
                row.getTimestamp("created_at").toInstant());
    }
}
