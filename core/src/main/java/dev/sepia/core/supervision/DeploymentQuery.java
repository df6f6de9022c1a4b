package dev.sepia.core.supervision;

import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.interfaces.Deployments;
import dev.sepia.core.interfaces.Owner;
import dev.sepia.core.json.Json;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.RunStatus;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
class DeploymentQuery implements Deployments {
    private static final String SELECT = """
            select run.*, capsule.name, source.url, change.ref, snapshot.resolved_commit,
                   (select coalesce(json_agg(json_build_object('id', id, 'name', principal.name) order by id), '[]')
                    from principal where id in (select json_array_elements_text(plan.review -> 'approvers'))) as approvers
            from run
            join capsule on capsule.id = run.capsule_id
            join change on change.id = run.plan_run_id
            join saved_plan plan on plan.id = change.id
            join source on source.id = change.source_id
            left join snapshot on snapshot.id = change.snapshot_id
            where run.type = 'APPLY'
            """;

    private final JdbcClient jdbc;

    DeploymentQuery(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    @Override
    public Optional<Deployed> of(RunId apply) {
        return jdbc.sql(SELECT + "and run.id = ?")
                .param(apply.value())
                .query(DeploymentQuery::read)
                .optional();
    }

    @Override
    public Optional<Deployed> latest(Owner owner, @Nullable RunId feeding, Instant before) {
        return jdbc.sql(SELECT + """
                        and run.capsule_id = any (array[?, (select capsule_id from run where id = ?)]::text[])
                        and run.started_at <= ? order by run.started_at desc limit 1""")
                .param(owner.id())
                .param(feeding == null ? null : feeding.value())
                .param(Timestamp.from(before))
                .query(DeploymentQuery::read)
                .optional();
    }

    private static Deployed read(ResultSet row, int unused) throws SQLException {
        Timestamp finished = row.getTimestamp("finished_at");
        return new Deployed(
                new RunId(row.getString("id")),
                new RunId(row.getString("plan_run_id")),
                RunStatus.valueOf(row.getString("status")),
                finished == null ? null : finished.toInstant(),
                new CapsuleId(row.getString("capsule_id")),
                row.getString("name"),
                row.getString("url"),
                row.getString("ref"),
                row.getString("resolved_commit"),
                List.of(Json.MAPPER.readValue(row.getString("approvers"), Approver[].class)));
    }
}
