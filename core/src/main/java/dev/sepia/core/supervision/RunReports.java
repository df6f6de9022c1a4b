package dev.sepia.core.supervision;

import static java.util.Objects.requireNonNull;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.apply.ApplyTrail;
import dev.sepia.core.apply.Recovery;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.capsule.CapsuleStatus;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.credential.Handouts;
import dev.sepia.core.installconfig.InstallSettings;
import dev.sepia.core.json.Json;
import dev.sepia.core.plan.AccessReviews;
import dev.sepia.core.plan.Review;
import dev.sepia.core.plan.SavedPlan;
import dev.sepia.core.plan.SavedPlans;
import dev.sepia.core.run.Run;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.RunStatus;
import dev.sepia.core.run.Runs;
import dev.sepia.core.storage.Notifications;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

@Service
public class RunReports {
    private final Runs runs;
    private final Capsules capsules;
    private final SavedPlans plans;
    private final ApplyTrail trail;
    private final Handouts handouts;
    private final AccessReviews access;
    private final Notifications notifications;
    private final JdbcClient jdbc;

    RunReports(
            Runs runs,
            Capsules capsules,
            SavedPlans plans,
            ApplyTrail trail,
            Handouts handouts,
            AccessReviews access,
            Notifications notifications,
            JdbcClient jdbc) {
        this.runs = runs;
        this.capsules = capsules;
        this.plans = plans;
        this.trail = trail;
        this.handouts = handouts;
        this.access = access;
        this.notifications = notifications;
        this.jdbc = jdbc;
    }

    /** Waits until the Run has ended or needs a person, but no longer than {@code wait}. */
    public RunReport get(Caller caller, RunId id, Duration wait) throws InterruptedException {
        Run run = notifications.readWhile(id, wait, () -> runs.get(caller, id), Run::inProgress);
        return inFull(caller, report(List.of(run)).getFirst());
    }

    public Page<RunReport> list(Caller caller, WorkspaceId workspace, @Nullable CapsuleId capsule, PageRequest page) {
        return list(caller, workspace, capsule, null, page);
    }

    public Page<RunReport> list(
            Caller caller,
            WorkspaceId workspace,
            @Nullable CapsuleId capsule,
            @Nullable RunStatus status,
            PageRequest page) {
        Page<Run> found = runs.list(caller, workspace, capsule, status, page);
        return new Page<>(report(found.items()), found.nextCursor());
    }

    private RunReport inFull(Caller caller, RunReport brief) {
        Run run = brief.run();
        return new RunReport(
                run,
                brief.context(),
                brief.plan(),
                brief.plan() == null ? null : plans.resources(run.planRunId()),
                handouts.usedBy(run.planRunId()),
                brief.plan() == null ? null : access.shownTo(caller, run).orElse(null),
                recovery(run).orElse(null));
    }

    /** Whoever reviews the next plan must know of resources that it would create a second time, and whoever corrects its imports too. */
    private Optional<Recovery> recovery(Run run) {
        if (run.type().isApply()) {
            return trail.recovery(run.id());
        }
        return (run.isOnOffer() || run.failedForItsImports())
                        && capsules.get(run.capsuleId()).status() == CapsuleStatus.ERROR
                ? runs.lastStartedApply(run.capsuleId())
                        .filter(apply -> !apply.planRunId().equals(run.id()))
                        .flatMap(apply -> trail.recovery(apply.id()))
                : Optional.empty();
    }

    /** One statement, however many Runs. */
    private List<RunReport> report(List<Run> page) {
        Map<String, Run> byId =
                page.stream().collect(Collectors.toMap(run -> run.id().value(), run -> run));
        return jdbc.sql("""
                select run.id, capsule.name, change.source_id, change.ref, change.snapshot_id, snapshot.resolved_commit,
                       apply.id as apply_run_id, plan.digest, plan.settings, plan.effect, plan.expires_at, plan.review
                from run
                join change on change.id = run.plan_run_id
                join capsule on capsule.id = run.capsule_id
                left join snapshot on snapshot.id = change.snapshot_id
                left join saved_plan plan on plan.id = change.id
                left join run apply on apply.plan_run_id = run.id and apply.id <> run.id
                where run.id = any (?) order by run.id desc""")
                .param(byId.keySet().toArray(String[]::new))
                .query((row, _) -> new RunReport(
                        requireNonNull(byId.get(row.getString("id"))),
                        context(row),
                        reviewed(row),
                        null,
                        null,
                        null,
                        null))
                .list();
    }

    private static RunReport.Context context(ResultSet row) throws SQLException {
        return new RunReport.Context(
                row.getString("name"),
                row.getString("source_id"),
                row.getString("ref"),
                row.getString("snapshot_id"),
                row.getString("resolved_commit"),
                row.getString("apply_run_id"));
    }

    private static RunReport.@Nullable Reviewed reviewed(ResultSet row) throws SQLException {
        String digest = row.getString("digest");
        String review = row.getString("review");
        return digest == null
                ? null
                : new RunReport.Reviewed(
                        digest,
                        Json.MAPPER.readValue(row.getString("settings"), InstallSettings.class),
                        Json.MAPPER.readValue(row.getString("effect"), SavedPlan.Effect.class),
                        row.getTimestamp("expires_at").toInstant(),
                        review == null ? null : Json.MAPPER.readValue(review, Review.class));
    }
}
