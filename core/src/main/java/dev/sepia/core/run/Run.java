package dev.sepia.core.run;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;

/**
 * Each transition returns the next Run, or throws and names both states.
 *
 * @param planRunId the plan that an apply carries out; a plan names itself
 * @param createdBy absent when a schedule started it
 */
public record Run(
        @Id RunId id,
        WorkspaceId workspaceId,
        CapsuleId capsuleId,
        RunType type,
        RunId planRunId,
        RunStatus status,
        Steps steps,
        @Nullable Failure failure,
        @Nullable Instant startedAt,
        @Nullable Instant finishedAt,
        @Nullable PrincipalId createdBy,
        Instant createdAt) {
    public static final String REJECTED = "rejected";

    private static final Set<String> WRONG_VARIABLES =
            Set.of("invalid_variable", "missing_variable", "undeclared_variable");

    public static Run plan(WorkspaceId workspace, CapsuleId capsule, RunType type, @Nullable PrincipalId by) {
        RunId id = RunId.next();
        return queued(id, workspace, capsule, type, id, by);
    }

    /** The Run that applies this plan. */
    public Run apply(PrincipalId by) {
        if (!canApply()) {
            throw refusal("not_approved", "applied", "Only an approved plan can.");
        }
        RunType applyType = type == RunType.DESTROY_PLAN ? RunType.DESTROY_APPLY : RunType.APPLY;
        return queued(RunId.next(), workspaceId, capsuleId, applyType, id, by);
    }

    /** Whether Sepia has work left to do on it, as opposed to its having ended or needing a person. */
    public boolean inProgress() {
        return steps.current().filter(Step::awaitsWorker).isPresent();
    }

    /** Whether this is a plan that a person may yet approve or apply, provided that no apply has taken it up. */
    public boolean isOnOffer() {
        return steps.find(StepName.REVIEW).isPresent()
                && (status == RunStatus.WAITING_APPROVAL || status == RunStatus.SUCCEEDED);
    }

    public Optional<Step> failedStep() {
        return steps.current().filter(step -> step.status() == Step.Status.FAILED);
    }

    public Step step(StepName name) {
        return steps.find(name).orElseThrow();
    }

    /** An apply stays succeeded once its state is recorded, whatever becomes of the steps after it. */
    public Run begin(StepName name) {
        return next(unlessSucceeded(RunStatus.RUNNING), steps.change(name, Step::begin), null);
    }

    public Run finish(StepName name) {
        Steps finished = steps.change(name, step -> step.become(Step.Status.SUCCEEDED, null));
        boolean succeeded = name == StepName.APPLY || finished.current().isEmpty();
        return next(succeeded ? RunStatus.SUCCEEDED : status, finished, null);
    }

    /** Shows why an attempt failed while the step is still being retried. */
    public Run note(StepName name, Failure error) {
        return next(status, steps.change(name, step -> step.become(step.status(), error)), failure);
    }

    public Run fail(StepName name, Failure error) {
        Steps failed = steps.change(name, step -> step.become(Step.Status.FAILED, error));
        return next(unlessSucceeded(RunStatus.FAILED), failed, error);
    }

    public boolean canRetry() {
        return failedStep().isPresent() && status != RunStatus.CANCELLED;
    }

    /** Whether this is an install or update that failed before any apply, and that another ref or other variables may mend. */
    public boolean failedToPlan() {
        return type == RunType.PLAN && canRetry();
    }

    /** A retry would get the same variables. */
    public boolean failedForItsVariables() {
        return failedToPlan() && failure != null && WRONG_VARIABLES.contains(failure.code());
    }

    /** A retry would get the same ids. */
    public boolean failedForItsImports() {
        return failure != null && failure.code().equals("import_failed");
    }

    public Run retry() {
        Step failed = failedStep()
                .filter(_ -> canRetry())
                .orElseThrow(() -> refusal("nothing_to_retry", "retried", "Only a Run with a failed step can."));
        Steps pending = steps.change(failed.name(), step -> step.become(Step.Status.PENDING, null));
        return next(unlessSucceeded(RunStatus.QUEUED), pending, null);
    }

    /** A worker that was given up for lost is back, and its attempt goes on. */
    public Run resume(StepName name) {
        return next(RunStatus.RUNNING, steps.change(name, step -> step.become(Step.Status.RUNNING, null)), null);
    }

    public Run awaitApproval() {
        Steps waiting = steps.change(StepName.REVIEW, step -> step.become(Step.Status.WAITING, null));
        return next(RunStatus.WAITING_APPROVAL, waiting, null);
    }

    public boolean wasRejected() {
        return failure != null && failure.code().equals(REJECTED);
    }

    public boolean awaitsApproval() {
        return status == RunStatus.WAITING_APPROVAL;
    }

    public boolean canApply() {
        return status == RunStatus.SUCCEEDED && isOnOffer();
    }

    public void requireWaitingTo(String action) {
        if (!awaitsApproval()) {
            throw refusal("not_waiting", action, "Only a plan that waits for approval can.");
        }
    }

    public Run approve() {
        requireWaitingTo("approved");
        return finish(StepName.REVIEW);
    }

    public boolean canCancel() {
        return switch (type) {
            case PLAN, DESTROY_PLAN -> status.canBecome(RunStatus.CANCELLED);
            case APPLY, DESTROY_APPLY, DRIFT_CHECK -> status.isActive();
        };
    }

    public void requireCancellable() {
        if (!canCancel()) {
            throw refusal("already_ended", "cancelled", "It has ended.");
        }
    }

    public Run cancel(Failure why) {
        requireCancellable();
        return next(RunStatus.CANCELLED, steps.skipUnfinished(), why);
    }

    public Run expire(Failure why) {
        return next(RunStatus.EXPIRED, steps.skipUnfinished(), why);
    }

    private static Run queued(
            RunId id, WorkspaceId workspace, CapsuleId capsule, RunType type, RunId plan, @Nullable PrincipalId by) {
        var steps = new Steps(type.steps().stream().map(Step::pending).toList());
        return new Run(
                id, workspace, capsule, type, plan, RunStatus.QUEUED, steps, null, null, null, by, Instant.now());
    }

    private RunStatus unlessSucceeded(RunStatus next) {
        return status == RunStatus.SUCCEEDED ? status : next;
    }

    private Run next(RunStatus next, Steps nextSteps, @Nullable Failure nextFailure) {
        if (next != status && !status.canBecome(next)) {
            throw new IllegalStateException("Run %s cannot go from %s to %s".formatted(id, status, next));
        }
        Instant now = Instant.now();
        Instant started = startedAt == null && next == RunStatus.RUNNING ? now : startedAt;
        boolean ended = !next.isActive() && next != RunStatus.WAITING_APPROVAL;
        Instant finished = next == status ? finishedAt : ended ? now : null;
        return new Run(
                id,
                workspaceId,
                capsuleId,
                type,
                planRunId,
                next,
                nextSteps,
                nextFailure,
                started,
                finished,
                createdBy,
                createdAt);
    }

    /** A Run that ended for a reason, such as a newer plan, gives that reason. */
    private SepiaException refusal(String reason, String action, String rule) {
        return ErrorCode.FAILED_PRECONDITION.exception(
                failure == null ? reason : failure.code(),
                "The %s %s is %s and cannot be %s. %s"
                        .formatted(
                                type.wireName(),
                                id,
                                status.wireName(),
                                action,
                                failure == null ? rule : failure.message()));
    }
}
