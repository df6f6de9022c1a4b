package dev.sepia.activities.step;

import dev.sepia.core.apply.Leases;
import dev.sepia.core.apply.Proving;
import dev.sepia.core.apply.Publishing;
import dev.sepia.core.change.Changes;
import dev.sepia.core.change.StepGate;
import dev.sepia.core.change.Turn;
import dev.sepia.core.plan.Reviews;
import dev.sepia.core.plan.SavedPlans;
import dev.sepia.core.run.Failure;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.StepName;
import dev.sepia.workflows.change.ChangeStep;
import dev.sepia.workflows.change.LedgerSteps;
import dev.sepia.workflows.change.Verdict;
import java.util.function.Function;
import org.springframework.stereotype.Component;

@Component
class LedgerActivities implements LedgerSteps {
    private static final Failure UNEXPLAINED = new Failure(
            "interrupted",
            "The step was interrupted again and again: its worker stopped, or lost the database. Retry it.");

    private final StepGate gate;
    private final Reviews reviews;
    private final Publishing publishing;
    private final Proving proving;
    private final Leases leases;
    private final Changes changes;
    private final SavedPlans plans;

    LedgerActivities(
            StepGate gate,
            Reviews reviews,
            Publishing publishing,
            Proving proving,
            Leases leases,
            Changes changes,
            SavedPlans plans) {
        this.gate = gate;
        this.reviews = reviews;
        this.publishing = publishing;
        this.proving = proving;
        this.leases = leases;
        this.changes = changes;
        this.plans = plans;
    }

    @Override
    public Verdict review(String plan) {
        return perform(plan, StepName.REVIEW, reviews::review);
    }

    @Override
    public Verdict recordOutputs(String plan) {
        return perform(plan, StepName.RECORD_OUTPUTS, publishing::recordOutputs);
    }

    @Override
    public Verdict materializeBlueprints(String plan) {
        return perform(plan, StepName.MATERIALIZE_BLUEPRINTS, publishing::materializeBlueprints);
    }

    @Override
    public Verdict resolveRevision(String plan) {
        return perform(plan, StepName.RESOLVE_REVISION, publishing::resolveRevision);
    }

    @Override
    public Verdict claimResources(String plan) {
        return perform(plan, StepName.PROVE_OWNERSHIP, proving::claimResources);
    }

    @Override
    public Verdict exchangeToken(String plan) {
        return perform(plan, StepName.EXCHANGE_TOKEN, proving::exchangeToken);
    }

    @Override
    public Verdict readyBindings(String plan) {
        return perform(plan, StepName.READY_BINDINGS, publishing::readyBindings);
    }

    @Override
    public Verdict park(String plan, ChangeStep step) {
        var id = new RunId(plan);
        StepName name = StepName.valueOf(step.name());
        return Verdicts.of(Verdicts.reporting(() -> switch (step) {
            case APPLY -> leases.park(id, UNEXPLAINED);
            case REVIEW -> reviews.park(id, UNEXPLAINED);
            case SNAPSHOT, PLAN, PROVE_OWNERSHIP, EXCHANGE_TOKEN -> gate.park(id, name, UNEXPLAINED);
            case RECORD_OUTPUTS, MATERIALIZE_BLUEPRINTS, RESOLVE_REVISION, READY_BINDINGS ->
                publishing.park(id, name, UNEXPLAINED);
        }));
    }

    @Override
    public boolean close(String plan) {
        var id = new RunId(plan);
        return Verdicts.reporting(() -> changes.close(id, () -> plans.discardBundle(id)));
    }

    private Verdict perform(String plan, StepName step, Function<RunId, Turn> work) {
        var id = new RunId(plan);
        return Verdicts.of(Verdicts.ofStep(() -> work.apply(id), failure -> gate.note(id, step, failure)));
    }
}
