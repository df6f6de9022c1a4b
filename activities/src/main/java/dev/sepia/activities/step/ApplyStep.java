package dev.sepia.activities.step;

import dev.sepia.activities.sandbox.RunDirectory;
import dev.sepia.activities.tofu.OpenTofu;
import dev.sepia.activities.tofu.RunAccess;
import dev.sepia.core.apply.Lease;
import dev.sepia.core.apply.Leases;
import dev.sepia.core.change.StepGate;
import dev.sepia.core.change.Turn;
import dev.sepia.core.change.Turn.Attempt;
import dev.sepia.core.plan.SavedPlans;
import dev.sepia.core.run.RunId;
import java.nio.file.Path;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Restores the saved plan, takes the lease, and starts OpenTofu. Everything before the lease is safe to repeat. */
@Component
class ApplyStep {
    private final OpenTofu openTofu;
    private final SavedPlans plans;
    private final Leases leases;
    private final StepGate gate;
    private final RunAccesses accesses;
    private final ApplyFollower follower;
    private final WorkerIdentity worker;

    ApplyStep(
            OpenTofu openTofu,
            SavedPlans plans,
            Leases leases,
            StepGate gate,
            RunAccesses accesses,
            ApplyFollower follower,
            WorkerIdentity worker) {
        this.openTofu = openTofu;
        this.plans = plans;
        this.leases = leases;
        this.gate = gate;
        this.accesses = accesses;
        this.follower = follower;
        this.worker = worker;
    }

    Turn run(Attempt attempt, RunDirectory directory, Watch watch) {
        RunId plan = attempt.change().id();
        Path bundle = directory.privateFile("saved-plan.tar.gz");
        plans.copyBundle(plan, bundle);
        RunAccess access = accesses.of(
                attempt.run(), plans.configuration(plan), plans.get(plan).guard());
        openTofu.prepareApply(directory, bundle, access, watch::log, watch::mustStop);
        watch.close();

        Optional<Lease> lease = leases.claim(attempt, worker.id(), openTofu.version(), access.allSecrets());
        if (lease.isEmpty()) {
            return gate.abandon(attempt);
        }
        follower.follow(lease.get(), directory, openTofu.start(directory, access));
        return leases.standing(plan);
    }
}
