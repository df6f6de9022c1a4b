package dev.sepia.gateway.review;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.run.RunId;
import dev.sepia.core.storage.PageRequest;
import dev.sepia.gateway.protocol.Mcp;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

@Component
class ReviewTable {
    private static final String SELECT = """
            select id, workspace_id, server_id, server, tool, fingerprint, status, previous_id, run_id, first_seen_at,
                   decided_by, decided_at
            from tool_review
            """;

    private final JdbcClient jdbc;

    ReviewTable(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    Optional<ToolReview> find(ToolReviewId id) {
        return jdbc.sql(SELECT + "where id = ?")
                .param(id.value())
                .query(ReviewTable::read)
                .optional();
    }

    Optional<ToolReview> find(String serverId, String fingerprint) {
        return jdbc.sql(SELECT + "where server_id = ? and fingerprint = ?")
                .params(serverId, fingerprint)
                .query(ReviewTable::read)
                .optional();
    }

    Optional<JsonNode> definition(ToolReviewId id) {
        return jdbc.sql("select definition from tool_review where id = ?")
                .param(id.value())
                .query((row, _) -> Mcp.JSON.readTree(row.getString(1)))
                .optional();
    }

    List<ToolReview> list(WorkspaceId workspace, ToolReview.@Nullable Status status, PageRequest page) {
        return jdbc.sql(SELECT + "where workspace_id = :workspace " + (status == null ? "" : "and status = :status")
                        + " and id > :after order by id limit :rows")
                .param("workspace", workspace.value())
                .param("status", status == null ? null : status.name())
                .param("after", page.after())
                .param("rows", page.rows())
                .query(ReviewTable::read)
                .list();
    }

    void decide(ToolReviewId id, ToolReview.Status status, PrincipalId by) {
        jdbc.sql("update tool_review set status = ?, decided_by = ?, decided_at = clock_timestamp() where id = ?")
                .params(status.name(), by.value(), id.value())
                .update();
    }

    String lastDecision(WorkspaceId workspace) {
        return jdbc.sql("select coalesce(max(decided_at)::text, '') from tool_review where workspace_id = ?")
                .param(workspace.value())
                .query(String.class)
                .single();
    }

    private static ToolReview read(ResultSet row, int unused) throws SQLException {
        String previous = row.getString("previous_id");
        String run = row.getString("run_id");
        String decidedBy = row.getString("decided_by");
        Timestamp decidedAt = row.getTimestamp("decided_at");
        return new ToolReview(
                new ToolReviewId(row.getString("id")),
                new WorkspaceId(row.getString("workspace_id")),
                row.getString("server_id"),
                row.getString("server"),
                row.getString("tool"),
                row.getString("fingerprint"),
                ToolReview.Status.valueOf(row.getString("status")),
                previous == null ? null : new ToolReviewId(previous),
                run == null ? null : new RunId(run),
                row.getTimestamp("first_seen_at").toInstant(),
                decidedBy == null ? null : new PrincipalId(decidedBy),
                decidedAt == null ? null : decidedAt.toInstant());
    }
}
