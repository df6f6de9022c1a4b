package dev.sepia.core.plan;

import static java.util.Objects.requireNonNull;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.accesschange.AccessChange;
import dev.sepia.core.change.Changes;
import dev.sepia.core.change.StepGate;
import dev.sepia.core.change.StepGate.Position;
import dev.sepia.core.change.Turn;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.policy.PolicyVerdict;
import dev.sepia.core.run.Failure;
import dev.sepia.core.run.Run;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.RunStatus;
import dev.sepia.core.run.Runs;
import dev.sepia.core.run.StepName;
import dev.sepia.core.storage.Names;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** The review of a plan: it is offered, and then approved, rejected or left to expire. */
@Service
@Transactional
public class Reviews {
    private final Runs runs;
    private final Changes changes;
    private final SavedPlans plans;
    private final Guards guards;
    private final PolicyCheck policy;
    private final AccessReviews access;
    private final StepGate gate;

    Reviews(
            Runs runs,
            Changes changes,
            SavedPlans plans,
            Guards guards,
            PolicyCheck policy,
            AccessReviews access,
            StepGate gate) {
        this.runs = runs;
        this.changes = changes;
        this.plans = plans;
        this.guards = guards;
        this.policy = policy;
        this.access = access;
        this.gate = gate;
    }

    /** Approving twice is not an error, because a client may not have heard the first answer. */
    public Run approve(Caller caller, RunId id, @Nullable String reviewedDigest, @Nullable String reason) {
        Runs.Locked locked = runs.lock(caller, Action.ADMINISTER, id);
        Run run = locked.run();
        if (!run.isOnOffer()) {
            run.requireWaitingTo("approved");
        }
        SavedPlan plan = plans.get(id);
        if (reviewedDigest != null && !reviewedDigest.strip().equalsIgnoreCase(plan.digest())) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "plan_digest_mismatch", "planDigest is not this plan's digest. Review the plan again.");
        }
        if (run.status() == RunStatus.SUCCEEDED) {
            return run;
        }
        plan.requireCurrent(guards.of(locked.capsule()));
        Review review = requireNonNull(plan.review()).approve(caller.principalId());
        plans.update(plan.with(review));
        return runs.save(
                run,
                review.hasEnoughApprovers() ? run.approve() : run,
                caller.principalId(),
                "run.approved",
                Map.of("planDigest", plan.digest(), "reason", reason == null ? "" : Names.label("reason", reason)));
    }

    public Run reject(Caller caller, RunId id, @Nullable String reason) {
        Run run = runs.lock(caller, Action.ADMINISTER, id).run();
        run.requireWaitingTo("rejected");
        String message = "The plan was rejected" + (reason == null ? "." : ": " + Names.label("reason", reason));
        changes.wake(id);
        return runs.save(
                run, run.cancel(new Failure(Run.REJECTED, message)), caller.principalId(), "run.rejected", Map.of());
    }

    /** The workflow's step. It is done only once an approved plan has an apply Run, which only an admin can create. */
    public Turn review(RunId id) {
        Position position = gate.lock(id);
        Run run = position.run();
        if (!run.isOnOffer()) {
            return gate.answer(position, StepName.REVIEW).orElseGet(() -> offer(position));
        }
        SavedPlan plan = plans.get(id);
        if (plan.hasExpired()) {
            runs.save(run, run.expire(Failure.of(plan.expired())), null, "run.expired", Map.of());
            return Turn.ENDED;
        }
        return new Turn.Wait(plan.expiresAt());
    }

    /** A plan that is on offer already has not failed just because the ledger could not be read for a while. */
    public Turn park(RunId id, Failure unexplained) {
        Position position = gate.lock(id);
        return position.run().isOnOffer() ? review(id) : gate.park(position, StepName.REVIEW, unexplained);
    }

    private Turn offer(Position position) {
        Run run = position.run();
        SavedPlan plan = plans.get(run.id());
        // A plan that could never be approved is not worth a reviewer's time.
        plan.requireCurrent(guards.of(position.capsule()));
        List<AccessChange> accessChanges = access.record(position.capsule(), run);
        PolicyVerdict verdict = policy.judge(position, plan);
        plans.update(plan.with(new Review(verdict, List.of())));

        Run begun = run.begin(StepName.REVIEW);
        if (verdict.status() == PolicyVerdict.Status.DENY) {
            var denial = new Failure("policy_denied", "The Workspace's policy denies this plan.\n" + verdict.denials());
            runs.saveStep(run, begun.fail(StepName.REVIEW, denial), StepName.REVIEW);
            return review(run.id());
        }
        Run waiting = runs.saveStep(run, begun.awaitApproval(), StepName.REVIEW);
        if (verdict.approves() && policy.isHarmless(position.capsule(), plan, accessChanges)) {
            runs.save(
                    waiting,
                    waiting.approve(),
                    null,
                    "run.approved",
                    Map.of("planDigest", plan.digest(), "policy", verdict.findings()));
        }
        return new Turn.Wait(plan.expiresAt());
    }
}
