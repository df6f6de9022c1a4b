package dev.sepia.core.apply;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleStatus;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.capsule.Deployment;
import dev.sepia.core.change.Change;
import dev.sepia.core.change.Changes;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.installconfig.InstallConfigs;
import dev.sepia.core.plan.SavedPlans;
import dev.sepia.core.run.Failure;
import dev.sepia.core.run.Run;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.RunType;
import dev.sepia.core.run.Runs;
import dev.sepia.core.run.StepName;
import dev.sepia.core.state.StateVersion;
import dev.sepia.core.state.StateVersions;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Records how OpenTofu ended: its state first, and then what that means for the Capsule and the Run. */
@Service
public class ApplyResults {
    private final LeaseRepository leases;
    private final Capsules capsules;
    private final InstallConfigs configs;
    private final StateVersions states;
    private final Runs runs;
    private final Changes changes;
    private final SavedPlans plans;
    private final ApplyTrail trail;

    ApplyResults(
            LeaseRepository leases,
            Capsules capsules,
            InstallConfigs configs,
            StateVersions states,
            Runs runs,
            Changes changes,
            SavedPlans plans,
            ApplyTrail trail) {
        this.leases = leases;
        this.capsules = capsules;
        this.configs = configs;
        this.states = states;
        this.runs = runs;
        this.changes = changes;
        this.plans = plans;
        this.trail = trail;
    }

    /**
     * Records how an apply ended.
     *
     * @param failure absent if the apply succeeded
     * @param killed whether OpenTofu had no chance to save what it did
     * @param state the last valid state file, if it wrote one
     */
    public record Exit(
            @Nullable Failure failure,
            boolean killed,
            @Nullable Path state) {}

    /** Safe to repeat. The worker renews the lease with the last of the journal just before. */
    @Transactional
    public void deliver(RunId id, Exit exit) {
        Runs.Locked locked = runs.lock(id);
        Lease lease = leases.find(id).orElseThrow();
        switch (lease.status()) {
            case RELEASED -> {
                return;
            }
            case LOST -> throw ErrorCode.UNAVAILABLE.exception("The lease must be renewed before state is delivered.");
            case RESOLVED -> {
                recordState(locked.capsule(), id, StateVersion.Kind.SET_ASIDE, exit.state());
                // What it went on to create is in no current state, so it joins the list of what to import.
                trail.assess(id, locked.capsule().deployment().stateVersionId(), false);
            }
            case HELD -> {
                if (exit.failure() == null) {
                    succeed(locked.capsule(), locked.run(), exit);
                } else {
                    fail(locked.capsule(), locked.run(), lease, exit, exit.failure());
                }
            }
        }
        trail.end(id);
        leases.update(lease.become(Lease.Status.RELEASED));
    }

    void settleForCheckpoint(Capsule capsule, RunId id) {
        Deployment deployment = recordState(capsule, id, StateVersion.Kind.PARTIAL, null);
        capsules.save(capsule, capsule.with(deployment.endApply()));
    }

    private void succeed(Capsule capsule, Run run, Exit exit) {
        Deployment deployment = recordState(capsule, run.id(), StateVersion.Kind.APPLIED, exit.state())
                .endApply();
        if (run.type() == RunType.DESTROY_APPLY) {
            capsules.save(capsule, capsule.with(deployment.withStatus(CapsuleStatus.DESTROYED)));
        } else {
            Change change = changes.get(run.planRunId());
            configs.replace(capsule, plans.configuration(change.id()));
            capsules.save(
                    capsule,
                    capsule.with(change.origin()).with(deployment.activate(requireNonNull(change.snapshotId()))));
        }
        runs.saveStep(run, run.finish(StepName.APPLY), StepName.APPLY);
    }

    private void fail(Capsule capsule, Run run, Lease lease, Exit exit, Failure failure) {
        Deployment deployment = recordState(capsule, run.id(), StateVersion.Kind.PARTIAL, exit.state())
                .endApply();
        trail.assess(run.id(), deployment.stateVersionId(), !exit.killed());
        if (exit.killed() || trail.touchedAnything(run.id())) {
            deployment = deployment.withStatus(CapsuleStatus.ERROR);
        }
        capsules.save(capsule, capsule.with(deployment));
        if (lease.stop() != Lease.Stop.NONE) {
            var why = new Failure("cancelled", "The apply was cancelled. " + failure.message());
            runs.save(run, run.cancel(why), null, "run.cancelled", Map.of());
        } else if (lease.stopAt().isBefore(Instant.now())) {
            var why = new Failure("time_limit", "The apply reached its time limit. " + failure.message());
            runs.saveStep(run, run.fail(StepName.APPLY, why), StepName.APPLY);
        } else {
            runs.saveStep(run, run.fail(StepName.APPLY, failure), StepName.APPLY);
        }
    }

    /** Records the file, or failing that the last checkpoint, and returns the deployment that has it as its state. */
    @CanIgnoreReturnValue
    private Deployment recordState(Capsule capsule, RunId run, StateVersion.Kind kind, @Nullable Path file) {
        try (InputStream content = file == null ? trail.checkpoint(run).orElse(null) : Files.newInputStream(file)) {
            if (content == null) {
                return capsule.deployment();
            }
            StateVersion version = states.record(capsule, kind, run, content);
            trail.dropCheckpoint(run);
            return capsule.deployment().withState(version.id());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
