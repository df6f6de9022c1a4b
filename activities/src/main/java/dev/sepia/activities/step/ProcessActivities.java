package dev.sepia.activities.step;

import dev.sepia.core.apply.Leases;
import dev.sepia.core.change.StepGate;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.StepName;
import dev.sepia.workflows.change.ProcessSteps;
import dev.sepia.workflows.change.Verdict;
import org.springframework.stereotype.Component;

@Component
class ProcessActivities implements ProcessSteps {
    private final Attempts attempts;
    private final StepGate gate;
    private final Leases leases;
    private final WorkerIdentity worker;
    private final SnapshotStep snapshot;
    private final PlanStep planStep;
    private final ApplyStep apply;
    private final OwnershipStep ownership;

    ProcessActivities(
            Attempts attempts,
            StepGate gate,
            Leases leases,
            WorkerIdentity worker,
            SnapshotStep snapshot,
            PlanStep planStep,
            ApplyStep apply,
            OwnershipStep ownership) {
        this.attempts = attempts;
        this.gate = gate;
        this.leases = leases;
        this.worker = worker;
        this.snapshot = snapshot;
        this.planStep = planStep;
        this.apply = apply;
        this.ownership = ownership;
    }

    @Override
    public Verdict snapshot(String plan) {
        return attempts.run(() -> gate.begin(new RunId(plan), StepName.SNAPSHOT), snapshot::run);
    }

    @Override
    public Verdict plan(String plan) {
        return attempts.run(() -> gate.begin(new RunId(plan), StepName.PLAN), planStep::run);
    }

    @Override
    public Verdict apply(String plan) {
        return attempts.run(() -> leases.begin(new RunId(plan), worker.id()), apply::run);
    }

    @Override
    public Verdict proveOwnership(String plan) {
        return ownership.run(new RunId(plan));
    }
}
