package dev.sepia.workflows.change;

import io.temporal.failure.ActivityFailure;
import io.temporal.workflow.Workflow;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;

public final class ChangeWorkflowImpl implements ChangeWorkflow {
    private boolean woken;

    @Override
    public void run(String plan) {
        do {
            var _ = complete(plan, ChangeStep.SNAPSHOT, step -> step.process().snapshot(plan))
                    && complete(plan, ChangeStep.PLAN, step -> step.process().plan(plan))
                    && complete(plan, ChangeStep.REVIEW, step -> step.ledger().review(plan))
                    && complete(plan, ChangeStep.APPLY, step -> step.process().apply(plan))
                    && complete(
                            plan,
                            ChangeStep.RECORD_OUTPUTS,
                            step -> step.ledger().recordOutputs(plan))
                    && complete(
                            plan,
                            ChangeStep.MATERIALIZE_BLUEPRINTS,
                            step -> step.ledger().materializeBlueprints(plan))
                    && complete(
                            plan,
                            ChangeStep.RESOLVE_REVISION,
                            step -> step.ledger().resolveRevision(plan))
                    && complete(plan, ChangeStep.PROVE_OWNERSHIP, step -> proveOwnership(plan, step))
                    && complete(
                            plan,
                            ChangeStep.EXCHANGE_TOKEN,
                            step -> step.ledger().exchangeToken(plan))
                    && complete(
                            plan,
                            ChangeStep.READY_BINDINGS,
                            step -> step.ledger().readyBindings(plan));
        } while (!close(plan));
    }

    @Override
    public void wake() {
        woken = true;
    }

    /** A change with nothing to prove does not pay for a regular activity. */
    private static Verdict proveOwnership(String plan, ChangeStep step) {
        Verdict claimed = step.ledger().claimResources(plan);
        return claimed.kind() == Verdict.Kind.DUE ? step.process().proveOwnership(plan) : claimed;
    }

    /** Stays with one step until it has succeeded, and returns false if the change has ended instead. */
    private boolean complete(String plan, ChangeStep step, Function<ChangeStep, Verdict> activity) {
        while (true) {
            woken = false;
            step.phase().show();
            Verdict verdict = attempt(plan, step, () -> activity.apply(step));
            while (verdict.workerId() != null) {
                String worker = verdict.workerId();
                verdict = attempt(plan, step, () -> Stubs.onWorker(worker).reattach(plan));
            }
            if (verdict.kind() != Verdict.Kind.WAIT) {
                return verdict.kind() == Verdict.Kind.DONE;
            }
            (step == ChangeStep.REVIEW ? Phase.REVIEW : Phase.PARKED).show();
            Workflow.await(Duration.ofSeconds(verdict.waitSeconds()), () -> woken);
        }
    }

    /** Temporal has spent the automatic retries by the time an activity's failure arrives here. */
    private static Verdict attempt(String plan, ChangeStep step, Supplier<Verdict> activity) {
        try {
            return activity.get();
        } catch (ActivityFailure failure) {
            return Stubs.persistent("Hold the change for a person").park(plan, step);
        }
    }

    private boolean close(String plan) {
        woken = false;
        Phase.ENDED.show();
        return Stubs.persistent("Close the change").close(plan) && !woken;
    }
}
