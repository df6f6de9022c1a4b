package dev.sepia.workflows.change;

import static dev.sepia.workflows.change.ChangeStep.APPLY;
import static dev.sepia.workflows.change.ChangeStep.EXCHANGE_TOKEN;
import static dev.sepia.workflows.change.ChangeStep.MATERIALIZE_BLUEPRINTS;
import static dev.sepia.workflows.change.ChangeStep.PLAN;
import static dev.sepia.workflows.change.ChangeStep.PROVE_OWNERSHIP;
import static dev.sepia.workflows.change.ChangeStep.READY_BINDINGS;
import static dev.sepia.workflows.change.ChangeStep.RECORD_OUTPUTS;
import static dev.sepia.workflows.change.ChangeStep.RESOLVE_REVISION;
import static dev.sepia.workflows.change.ChangeStep.REVIEW;
import static dev.sepia.workflows.change.ChangeStep.SNAPSHOT;

import io.temporal.failure.ActivityFailure;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInit;
import java.time.Duration;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Asks for each step in turn. The ledger says whether it is due, done already, or must wait for a person. */
public final class ChangeWorkflowImpl implements ChangeWorkflow {
    private final String plan;
    private boolean woken;
    private boolean ended;

    @WorkflowInit
    public ChangeWorkflowImpl(String plan) {
        this.plan = plan;
    }

    @Override
    public void run(String plan) {
        do {
            process(SNAPSHOT, ProcessSteps::snapshot);
            process(PLAN, ProcessSteps::plan);
            ledger(REVIEW, LedgerSteps::review);
            process(APPLY, ProcessSteps::apply);
            ledger(RECORD_OUTPUTS, LedgerSteps::recordOutputs);
            ledger(MATERIALIZE_BLUEPRINTS, LedgerSteps::materializeBlueprints);
            ledger(RESOLVE_REVISION, LedgerSteps::resolveRevision);
            complete(PROVE_OWNERSHIP, this::proveOwnership);
            ledger(EXCHANGE_TOKEN, LedgerSteps::exchangeToken);
            ledger(READY_BINDINGS, LedgerSteps::readyBindings);
        } while (!close());
    }

    @Override
    public void wake() {
        woken = true;
    }

    /** A step that starts a process or uses the network: a regular activity, with heartbeats. */
    private void process(ChangeStep step, BiFunction<ProcessSteps, String, Verdict> activity) {
        complete(step, () -> activity.apply(step.process(), plan));
    }

    /** A step that is one transaction: a local activity. */
    private void ledger(ChangeStep step, BiFunction<LedgerSteps, String, Verdict> activity) {
        complete(step, () -> activity.apply(step.ledger(), plan));
    }

    /** A change with nothing to prove does not pay for a regular activity. */
    private Verdict proveOwnership() {
        Verdict claimed = PROVE_OWNERSHIP.ledger().claimResources(plan);
        return claimed.kind() == Verdict.Kind.DUE ? PROVE_OWNERSHIP.process().proveOwnership(plan) : claimed;
    }

    /** Stays with one step until it has succeeded or the change has ended. After the end, no step does anything. */
    private void complete(ChangeStep step, Supplier<Verdict> activity) {
        while (!ended) {
            woken = false;
            step.phase().show();
            Verdict verdict = attempt(step, activity);
            while (verdict.workerId() != null) {
                String worker = verdict.workerId();
                verdict = attempt(step, () -> Stubs.onWorker(worker).reattach(plan));
            }
            if (verdict.kind() != Verdict.Kind.WAIT) {
                ended = verdict.kind() == Verdict.Kind.ENDED;
                return;
            }
            (step == REVIEW ? Phase.REVIEW : Phase.PARKED).show();
            Workflow.await(Duration.ofSeconds(verdict.waitSeconds()), () -> woken);
        }
    }

    /** Temporal has spent the automatic retries by the time an activity's failure arrives here. */
    private Verdict attempt(ChangeStep step, Supplier<Verdict> activity) {
        try {
            return activity.get();
        } catch (ActivityFailure failure) {
            return Stubs.persistent("Hold the change for a person").park(plan, step);
        }
    }

    /** Returns false if a person acted just as the change was ending, so that there is work after all. */
    private boolean close() {
        woken = false;
        ended = false;
        Phase.ENDED.show();
        return Stubs.persistent("Close the change").close(plan) && !woken;
    }
}
