package dev.sepia.gateway.call;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.json.Json;
import dev.sepia.core.storage.PageRequest;
import dev.sepia.gateway.confirmation.Confirmation;
import dev.sepia.gateway.confirmation.ConfirmationId;
import dev.sepia.gateway.server.ToolServer;
import dev.sepia.gateway.tool.ToolLimits;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.SqlParameterValue;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Writes and reads the audit records of calls. */
@Component
class CallLog {
    /**
     * All that a call needs from the ledger after authorisation, in one round trip. Its commit waits for the disk,
     * or a crash of PostgreSQL could lose the record of a tool that has run. Of the calls past the rate limit, only the
     * first of each minute is recorded.
     */
    private static final String BEGIN = """
            with policy as (select revision, calls_per_minute from call_policy where workspace_id = :workspace),
            access as (select coalesce((select version::text from access_version where workspace_id = :workspace), '') as version),
            rate as (
                insert into call_rate as rate
                select :workspace, :principal, now(), 1 from access where version = coalesce(:presumed, version)
                on conflict (workspace_id, principal_id) do update
                set calls = case when rate.since > now() - interval '1 minute' then rate.calls + 1 else 1 end,
                    since = case when rate.since > now() - interval '1 minute' then rate.since else now() end
                returning calls, since, least(:most, (select calls_per_minute from policy)) as most),
            recorded as (
                insert into tool_call (id, workspace_id, principal_id, credential_id, server_id, server, revision, declared,
                                       tool, fingerprint, started_at, deadline, outcome)
                select :id, :workspace, :principal, :credential, :serverId, :server, :revision, cast(:declared as json),
                       :tool, :fingerprint, :started, :deadline, 'RUNNING'
                from rate where calls - 1 <= most)
            select most, calls > most as limited,
                   ceil(extract(epoch from since + interval '1 minute' - now())) as seconds_left,
                   coalesce((select revision from policy), 0) as policy_revision,
                   (select coalesce(bool_or(fingerprint = :fingerprint and clears(review, :viewer))
                                    and not bool_or(fingerprint <> :fingerprint and first_seen_at > :listed), false)
                    from tool_review review where server_id = :serverId and tool = :tool) as cleared,
                   version, calls is null as outdated
            from access left join rate on true""";

    private static final String SAVE = """
            update tool_call set tool = ?, fingerprint = ?, decision = ?, rule = ?, confirmation_id = ?, confirmed_by = ?,
                outcome = ?, duration_ms = ?
            where id = ?""";

    private static final String SELECT = """
            select *, case when outcome = 'RUNNING' and deadline < now() then 'UNKNOWN' else outcome end as last_outcome
            from tool_call
            """;

    private final JdbcClient jdbc;
    private final ToolLimits limits;
    private final SharedCommits<Object[]> saves;

    CallLog(JdbcClient jdbc, JdbcTemplate batches, ToolLimits limits) {
        this.jdbc = jdbc;
        this.limits = limits;
        saves = new SharedCommits<>(rows -> batches.batchUpdate(SAVE, rows), Duration.ofMillis(50));
    }

    /**
     * What the ledger says as a call begins.
     *
     * @param cleared whether review clears the remembered definition, and no replica has seen a newer one since
     * @param outdated whether access has changed since the presumed version. If so, nothing was counted or recorded
     */
    record Admission(
            boolean limited,
            int callsPerMinute,
            int secondsLeft,
            long policyRevision,
            boolean cleared,
            String accessVersion,
            boolean outdated) {}

    /** {@code listedAt} is when the attempt's tool, if it has one yet, was last listed. */
    Admission begin(Attempt attempt, Optional<ToolServer> server, Instant listedAt, @Nullable String presumedVersion) {
        Caller caller = attempt.toolbox.caller();
        Instant deadline = attempt.startedAt.plus(limits.listTimeout()).plus(limits.callTimeout());
        return jdbc.sql(BEGIN)
                .param("id", attempt.request.id().value())
                .param("workspace", attempt.toolbox.workspace().value())
                .param("principal", caller.principalId().value())
                .param("credential", caller.credential().id())
                .param("presumed", presumedVersion, Types.VARCHAR)
                .param("most", limits.callsPerMinute())
                .param("serverId", server.map(ToolServer::id).orElse(null), Types.VARCHAR)
                .param("server", server.map(ToolServer::name).orElse(null), Types.VARCHAR)
                .param("revision", server.map(ToolServer::revision).orElse(null), Types.BIGINT)
                .param("viewer", server.map(ToolServer::viewer).orElse(""))
                .param(
                        "declared",
                        server.map(ToolServer::origin)
                                .filter(ToolServer.Declared.class::isInstance)
                                .map(Json.MAPPER::writeValueAsString)
                                .orElse(null),
                        Types.VARCHAR)
                .param("tool", attempt.toolName())
                .param("fingerprint", attempt.fingerprint(), Types.VARCHAR)
                .param("started", attempt.startedAt.atOffset(ZoneOffset.UTC))
                .param("deadline", deadline.atOffset(ZoneOffset.UTC))
                .param("listed", listedAt.atOffset(ZoneOffset.UTC))
                .query((row, _) -> new Admission(
                        row.getBoolean("limited"),
                        row.getInt("most"),
                        row.getInt("seconds_left"),
                        row.getLong("policy_revision"),
                        row.getBoolean("cleared"),
                        row.getString("version"),
                        row.getBoolean("outdated")))
                .single();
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
