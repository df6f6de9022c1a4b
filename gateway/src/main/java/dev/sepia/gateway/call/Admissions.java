package dev.sepia.gateway.call;

import dev.sepia.core.access.Caller;
import dev.sepia.core.json.Json;
import dev.sepia.gateway.server.ToolServer;
import dev.sepia.gateway.tool.ToolLimits;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/**
 * Asks the ledger all that a call needs after authorisation, counts the call, and begins its audit record. The commit waits
 * for the disk, or a crash of PostgreSQL could lose the record of a tool that has run.
 */
@Component
class Admissions {
    /**
     * Calls that begin together share this statement, or those of one Principal would queue at its row of
     * {@code call_rate}, each for a whole commit. Servers lock those rows in one order. Of the calls past the rate
     * limit, only the first of each minute is recorded.
     */
    private static final String BEGIN = """
            with asked as (
                select asked.*,
                       coalesce((select version::text from access_version where workspace_id = workspace), '') as version
                from rows from (json_to_recordset(?::json) as (
                    id identifier, workspace identifier, principal identifier, credential identifier,
                    "serverId" identifier, server text, revision bigint, viewer text, declared json, tool text,
                    fingerprint text, started timestamptz, deadline timestamptz, listed timestamptz, presumed text))
                    with ordinality asked),
            rate as (
                insert into call_rate as rate
                select workspace, principal, now(), count(*) from asked where version = coalesce(presumed, version)
                group by workspace, principal order by workspace, principal
                on conflict (workspace_id, principal_id) do update
                set calls = excluded.calls + case when rate.since > now() - interval '1 minute' then rate.calls else 0 end,
                    since = case when rate.since > now() - interval '1 minute' then rate.since else now() end
                returning *),
            counted as (
                select asked.*, since,
                       calls + 1 - count(calls) over (partition by workspace, principal order by ordinality desc) as nth,
                       least(?, (select calls_per_minute from call_policy where workspace_id = workspace)) as most
                from asked left join rate
                    on (workspace_id, principal_id) = (workspace, principal) and version = coalesce(presumed, version)),
            recorded as (
                insert into tool_call (id, workspace_id, principal_id, credential_id, server_id, server, revision, declared,
                                       tool, fingerprint, started_at, deadline, outcome)
                select id, workspace, principal, credential, "serverId", server, revision, declared,
                       tool, fingerprint, started, deadline, 'RUNNING'
                from counted where nth - 1 <= most)
            select nth > most as limited, most,
                   ceil(extract(epoch from since + interval '1 minute' - now())) as seconds_left,
                   coalesce((select revision from call_policy where workspace_id = workspace), 0) as policy_revision,
                   (select coalesce(bool_or(fingerprint = counted.fingerprint and clears(review, viewer))
                                    and not bool_or(fingerprint <> counted.fingerprint and first_seen_at > listed), false)
                    from tool_review review where server_id = "serverId" and tool = counted.tool) as cleared,
                   version, nth is null as outdated
            from counted order by ordinality""";

    private final JdbcTemplate jdbc;
    private final ToolLimits limits;
    private final SharedCommits<Asked, Admission> commits = new SharedCommits<>(this::admit);

    Admissions(JdbcTemplate jdbc, ToolLimits limits) {
        this.jdbc = jdbc;
        this.limits = limits;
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

    /** A row of the statement's input. Times are text, because JSON would round them to milliseconds. */
    private record Asked(
            String id,
            String workspace,
            String principal,
            String credential,
            @Nullable String serverId,
            @Nullable String server,
            @Nullable Long revision,
            String viewer,
            ToolServer.@Nullable Origin declared,
            String tool,
            @Nullable String fingerprint,
            String started,
            String deadline,
            String listed,
            @Nullable String presumed) {}

    /** {@code listedAt} is when the attempt's tool, if it has one yet, was last listed. */
    Admission begin(Attempt attempt, Optional<ToolServer> server, Instant listedAt, @Nullable String presumedVersion) {
        Caller caller = attempt.toolbox.caller();
        Instant deadline = attempt.startedAt.plus(limits.listTimeout()).plus(limits.callTimeout());
        return commits.write(new Asked(
                attempt.request.id().value(),
                attempt.toolbox.workspace().value(),
                caller.principalId().value(),
                caller.credential().id(),
                server.map(ToolServer::id).orElse(null),
                server.map(ToolServer::name).orElse(null),
                server.map(ToolServer::revision).orElse(null),
                server.map(ToolServer::viewer).orElse(""),
                server.map(ToolServer::origin)
                        .filter(ToolServer.Declared.class::isInstance)
                        .orElse(null),
                attempt.toolName(),
                attempt.fingerprint(),
                attempt.startedAt.toString(),
                deadline.toString(),
                listedAt.toString(),
                presumedVersion));
    }

    private List<Admission> admit(List<Asked> calls) {
        return jdbc.query(
                BEGIN,
                (row, _) -> new Admission(
                        row.getBoolean("limited"),
                        row.getInt("most"),
                        row.getInt("seconds_left"),
                        row.getLong("policy_revision"),
                        row.getBoolean("cleared"),
                        row.getString("version"),
                        row.getBoolean("outdated")),
                Json.MAPPER.writeValueAsString(calls),
                limits.callsPerMinute());
    }
}
