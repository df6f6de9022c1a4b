package dev.sepia.activities.step;

import dev.sepia.activities.ownership.OwnershipChecks;
import dev.sepia.core.apply.Proving;
import dev.sepia.core.change.StepGate;
import dev.sepia.core.change.Turn;
import dev.sepia.core.change.Turn.Attempt;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.StepName;
import dev.sepia.workflows.change.Verdict;
import org.springframework.stereotype.Component;

/** The step "prove ownership". It runs no process, so it has no directory and no log. */
@Component
class OwnershipStep {
    private final StepGate gate;
    private final Proving proving;
    private final OwnershipChecks checks;

    OwnershipStep(StepGate gate, Proving proving, OwnershipChecks checks) {
        this.gate = gate;
        this.proving = proving;
        this.checks = checks;
    }

    Verdict run(RunId plan) {
        try (var _ = Heartbeat.start()) {
            Turn turn = Verdicts.reporting(() -> gate.begin(plan, StepName.PROVE_OWNERSHIP));
            return Verdicts.of(
                    turn instanceof Attempt attempt
                            ? Verdicts.reporting(() -> prove(attempt), failure -> gate.note(attempt, failure))
                            : turn);
        }
    }

    private Turn prove(Attempt attempt) {
        checks.prove(proving.unproved(attempt.capsule()));
        return gate.finish(attempt, _ -> {});
    }
}
