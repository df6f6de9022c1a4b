package dev.sepia.core.supervision;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.apply.Applies;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.capsule.CapsuleStatus;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.change.Changes;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.plan.PlanRequests;
import dev.sepia.core.run.Failure;
import dev.sepia.core.run.Run;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.Runs;
import dev.sepia.core.run.StepName;
import dev.sepia.core.storage.Names;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
@Transactional
public class Interventions {
    private final Capsules capsules;
    private final Runs runs;
    private final Changes changes;
    private final Applies applies;
    private final PlanRequests requests;
    private final Audit audit;

    Interventions(Capsules capsules, Runs runs, Changes changes, Applies applies, PlanRequests requests, Audit audit) {
        this.capsules = capsules;
        this.runs = runs;
        this.changes = changes;
        this.applies = applies;
        this.requests = requests;
        this.audit = audit;
    }

    /** For a Run that the caller has been allowed to read. */
    public Remedies remedies(Run run) {
        String obstacle = null;
        if (run.canRetry()) {
            try {
                requireStillWanted(run);
            } catch (SepiaException refusal) {
                obstacle = refusal.getMessage();
            }
        }
        boolean apply = run.type().isApply();
        return new Remedies(
                run.canRetry() && obstacle == null,
                obstacle,
                apply && applies.canResolve(run),
                apply && !run.inProgress() && applies.canRecover(run));
    }

    /** Runs the failed step again. OpenTofu's apply is never run twice: its retry is a new plan, which is returned. */
    public Run retry(Caller caller, RunId id) {
        Run run = runs.lock(caller, Action.ADMINISTER, id).run();
        Run retried = run.retry();
        StepName step = run.failedStep().orElseThrow().name();
        requireStillWanted(run);
        if (step == StepName.APPLY) {
            // An import that the failed apply did not get to is still wanted. OpenTofu skips one that it did.
            return requests.repeat(caller, run, changes.inputs(run.planRunId()).imports());
        }
        changes.wake(run.planRunId());
        return runs.save(run, retried, caller.principalId(), "run.retried", Map.of("step", step));
    }

    public Run cancel(Caller caller, RunId id, boolean force, @Nullable String reason) {
        Map<String, ?> details = Map.of("force", force, "reason", reason == null ? "" : Names.label("reason", reason));
        Run run = runs.lock(caller, Action.PLAN, id).run();
        if (run.type().isApply()) {
            return applies.cancel(caller, id, force, details);
        }
        Run latest = runs.latestOf(id);
        if (latest.type().isApply()) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "already_applied", "The plan was taken up by the apply " + latest.id() + ". Cancel that instead.");
        }
        Run cancelled = run.cancel(new Failure("cancelled", "It was cancelled."));
        changes.wake(id);
        return runs.save(run, cancelled, caller.principalId(), "run.cancelled", details);
    }

    /** Drops a Capsule that has no state. One that has state gets a destroy plan, which is returned. */
    public Optional<Run> remove(Caller caller, CapsuleId id) {
        Capsule capsule = capsules.lock(caller, Action.PLAN, id);
        if (capsule.status() == CapsuleStatus.DESTROYED) {
            return Optional.empty();
        }
        capsule.requireIdle();
        if (capsule.mayHaveResources()) {
            return Optional.of(requests.destroy(caller, id));
        }
        caller.require(capsule.removalBy(caller.principalId()), capsule.workspaceId());
        var why = new Failure("capsule_destroyed", "The Capsule was deleted.");
        changes.latestOf(capsule).ifPresent(change -> changes.withdraw(change, caller.principalId(), why));
        capsules.save(capsule, capsule.with(capsule.deployment().withStatus(CapsuleStatus.DESTROYED)));
        audit.record(capsule.workspaceId(), caller.principalId(), "capsule.deleted", id, Map.of());
        return Optional.empty();
    }

    /** The steps after an apply check for themselves that its state is still the Capsule's. */
    private void requireStillWanted(Run failed) {
        if (failed.failedStep().orElseThrow().name().compareTo(StepName.APPLY) <= 0) {
            changes.get(failed.planRunId()).requireLatest();
            capsules.get(failed.capsuleId()).requireIdle();
        }
    }
}
