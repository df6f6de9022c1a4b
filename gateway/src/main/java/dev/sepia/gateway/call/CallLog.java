package dev.sepia.gateway.call;

import com.google.common.primitives.Ints;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.json.Json;
import dev.sepia.core.storage.PageRequest;
import dev.sepia.gateway.confirmation.Confirmation;
import dev.sepia.gateway.confirmation.ConfirmationId;
import dev.sepia.gateway.server.ToolServer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.SqlParameterValue;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Completes and reads the audit records that {@link Admissions} begins. */
@Component
class CallLog {
    private static final String SAVE = """
            update tool_call set tool = ?, fingerprint = ?, decision = ?, rule = ?, confirmation_id = ?, confirmed_by = ?,
                outcome = ?, duration_ms = ?
            where id = ?""";

    private static final String SELECT = """
            select *, case when outcome = 'RUNNING' and deadline < now() then 'UNKNOWN' else outcome end as last_outcome
            from tool_call
            """;

    private final JdbcClient jdbc;
    private final SharedCommits<Object[], Integer> saves;

    CallLog(JdbcClient jdbc, JdbcTemplate batches) {
        this.jdbc = jdbc;
        saves = new SharedCommits<>(rows -> Ints.asList(batches.batchUpdate(SAVE, rows)));
    }

    void save(Attempt attempt, Outcome outcome) {
        Optional<Confirmation> confirmation = Optional.ofNullable(attempt.confirmation);
        Long duration = outcome == Outcome.RUNNING
                ? null
                : Duration.between(attempt.startedAt, Instant.now()).toMillis();
        // A null without a type would cost a round trip, in which the driver asks for it.
        int saved = saves.write(new Object[] {
            attempt.toolName(),
            text(attempt.fingerprint()),
            text(attempt.decision == null ? null : attempt.decision.name()),
            text(attempt.rule),
            text(confirmation.map(used -> used.id().value()).orElse(null)),
            text(confirmation
                    .filter(Confirmation::allowsCall)
                    .map(Confirmation::decidedBy)
                    .map(PrincipalId::value)
                    .orElse(null)),
            outcome.name(),
            new SqlParameterValue(Types.BIGINT, duration),
            attempt.request.id().value()
        });
        if (saved == 0 && attempt.decision != Decision.RATE_LIMITED) {
            throw new IllegalStateException("PostgreSQL has lost the record of " + attempt.request.id());
        }
    }

    Optional<Call> find(CallId id) {
        return jdbc.sql(SELECT + "where id = ?")
                .param(id.value())
                .query(CallLog::read)
                .optional();
    }

    List<Call> list(WorkspaceId workspace, @Nullable String principal, PageRequest page) {
        return jdbc.sql(SELECT + "where workspace_id = :workspace "
                        + (principal == null ? "" : "and principal_id = :principal")
                        + " and id < :before order by id desc limit :rows")
                .param("workspace", workspace.value())
                .param("principal", principal)
                .param("before", page.before())
                .param("rows", page.rows())
                .query(CallLog::read)
                .list();
    }

    private static SqlParameterValue text(@Nullable String value) {
        return new SqlParameterValue(Types.VARCHAR, value);
    }

    private static Call read(ResultSet row, int unused) throws SQLException {
        return new Call(
                new CallId(row.getString("id")),
                new WorkspaceId(row.getString("workspace_id")),
                new PrincipalId(row.getString("principal_id")),
                row.getString("credential_id"),
                row.getString("server_id"),
                row.getString("server"),
                row.getObject("revision", Long.class),
                column(row, "declared")
                        .map(json -> Json.MAPPER.readValue(json, ToolServer.Declared.class))
                        .orElse(null),
                row.getString("tool"),
                row.getString("fingerprint"),
                row.getTimestamp("started_at").toInstant(),
                column(row, "decision").map(Decision::valueOf).orElse(null),
                row.getString("rule"),
                column(row, "confirmation_id").map(ConfirmationId::new).orElse(null),
                column(row, "confirmed_by").map(PrincipalId::new).orElse(null),
                Outcome.valueOf(row.getString("last_outcome")),
                row.getObject("duration_ms", Long.class));
    }

    private static Optional<String> column(ResultSet row, String name) throws SQLException {
        return Optional.ofNullable(row.getString(name));
    }
}
