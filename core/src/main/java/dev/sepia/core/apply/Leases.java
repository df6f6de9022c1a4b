package dev.sepia.core.apply;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleStatus;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.change.Changes;
import dev.sepia.core.change.StepGate;
import dev.sepia.core.change.StepGate.Position;
import dev.sepia.core.change.Turn;
import dev.sepia.core.change.Turn.Attempt;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.plan.Guards;
import dev.sepia.core.plan.SavedPlan;
import dev.sepia.core.plan.SavedPlans;
import dev.sepia.core.run.Failure;
import dev.sepia.core.run.LogLine;
import dev.sepia.core.run.Run;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.RunLogs;
import dev.sepia.core.run.RunSettings;
import dev.sepia.core.run.RunStatus;
import dev.sepia.core.run.Runs;
import dev.sepia.core.run.StepName;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Grants, renews and times out the lease of an apply. This is where an approval is checked for the last time. */
@Service
@Transactional
public class Leases {
    private final LeaseRepository leases;
    private final Capsules capsules;
    private final Runs runs;
    private final Changes changes;
    private final RunLogs logs;
    private final StepGate gate;
    private final SavedPlans plans;
    private final Guards guards;
    private final ApplyTrail trail;
    private final Audit audit;
    private final RunSettings settings;

    Leases(
            LeaseRepository leases,
            Capsules capsules,
            Runs runs,
            Changes changes,
            RunLogs logs,
            StepGate gate,
            SavedPlans plans,
            Guards guards,
            ApplyTrail trail,
            Audit audit,
            RunSettings settings) {
        this.leases = leases;
        this.capsules = capsules;
        this.runs = runs;
        this.changes = changes;
        this.logs = logs;
        this.gate = gate;
        this.plans = plans;
        this.guards = guards;
        this.trail = trail;
        this.audit = audit;
        this.settings = settings;
    }

    /** What OpenTofu has written since the lease was last renewed. */
    public record Progress(
            List<LogLine> lines,
            Journal journal,
            long logOffset,
            @Nullable Path checkpoint) {}

    /** Begins an attempt at the apply step, unless a worker has claimed the apply already. */
    public Turn begin(RunId plan, String workerId) {
        Position position = gate.lock(plan);
        return whileHeld(position, workerId).orElseGet(() -> gate.begin(position, StepName.APPLY));
    }

    /** The worker starts OpenTofu only after this has committed, and it commits at most once for a plan. */
    public Optional<Lease> claim(Attempt attempt, String workerId, String openTofuVersion, Set<String> secrets) {
        Run run = attempt.run();
        Position position = gate.lock(attempt.change().id());
        if (!gate.isCurrent(attempt) || leases.find(run.id()).isPresent()) {
            return Optional.empty();
        }
        if (runs.get(run.planRunId()).status() != RunStatus.SUCCEEDED) {
            throw ErrorCode.FAILED_PRECONDITION.exception("not_approved", "The plan is not approved.");
        }
        SavedPlan saved = plans.get(run.planRunId());
        saved.requireCurrent(guards.of(position.capsule()));
        saved.requireOpenTofu(openTofuVersion);
        audit.record(run.workspaceId(), null, "run.leased", run.id(), Map.of("workerId", workerId));
        trail.keepSecrets(run.id(), secrets);
        Instant now = Instant.now();
        return Optional.of(leases.insert(new Lease(
                run.id(), workerId, Lease.Status.HELD, Lease.Stop.NONE, 0, now.plus(settings.timeLimit()), now)));
    }

    /** The lease of the plan's apply, if this worker has yet to deliver its state. */
    public Optional<Lease> owedBy(String workerId, RunId plan) {
        return leases.find(runs.latestOf(plan).id())
                .filter(lease -> lease.workerId().equals(workerId) && lease.status() != Lease.Status.RELEASED);
    }

    /** What the apply was started with, and so what its log must not show, even if a credential was replaced since. */
    public Set<String> secrets(Lease lease) {
        return trail.secrets(lease.id());
    }

    /** Stores the progress together with its offset, so that nothing is lost or doubled across a restart. */
    public Lease renew(Lease seen, Progress progress) {
        RunId id = seen.id();
        Run run = runs.lock(id).run();
        Lease lease = leases.find(id).orElseThrow();
        if (lease.logOffset() != seen.logOffset()) {
            // The commit before this one went through although its answer was lost. Read again from the stored offset.
            return lease;
        }
        logs.append(id, progress.lines());
        trail.append(id, progress.journal());
        if (progress.checkpoint() != null) {
            trail.keepCheckpoint(id, progress.checkpoint());
        }
        if (lease.status() == Lease.Status.LOST) {
            trail.dropRecovery(id);
            changes.wake(run.planRunId());
            runs.saveStep(run, run.resume(StepName.APPLY), StepName.APPLY);
        }
        return leases.update(lease.renew(progress.logOffset()));
    }

    /** Parks the apply step, unless a worker holds the lease. Nothing was touched then, so the Capsule is free again. */
    public Turn park(RunId plan, Failure unexplained) {
        Position position = gate.lock(plan);
        return whileHeld(position, null).orElseGet(() -> {
            Capsule capsule = position.capsule();
            if (gate.answer(position, StepName.APPLY).isEmpty()) {
                capsules.save(capsule, capsule.with(capsule.deployment().endApply()));
            }
            return gate.park(position, StepName.APPLY, unexplained);
        });
    }

    /** For a worker that holds the lease but no longer has the Run's directory. */
    public void forfeit(RunId plan) {
        Position position = gate.lock(plan);
        heldLease(position).ifPresent(lease -> lose(position, lease));
    }

    Optional<Lease> resolvable(RunId apply) {
        return leases.find(apply).filter(lease -> lease.canResolve(settings.leaseTimeout()));
    }

    /** Workers notice a lost worker. This is for when none is left to do so. */
    void loseIfSilent(RunId plan) {
        var _ = whileHeld(gate.lock(plan), null);
    }

    /** What to tell the workflow once a worker has done what it could for the apply. */
    public Turn standing(RunId plan) {
        Position position = gate.lock(plan);
        return whileHeld(position, null)
                .or(() -> gate.answer(position, StepName.APPLY))
                .orElseGet(() -> new Turn.Wait(Instant.now()));
    }

    public boolean wasDelivered(RunId plan) {
        return leases.find(runs.latestOf(plan).id())
                .filter(lease -> lease.status() == Lease.Status.RELEASED)
                .isPresent();
    }

    private Optional<Turn> whileHeld(Position position, @Nullable String asker) {
        return heldLease(position)
                .map(lease -> !lease.workerId().equals(asker) && lease.isSilentFor(settings.leaseTimeout())
                        ? lose(position, lease)
                        : new Turn.Leased(lease.workerId()));
    }

    private Optional<Lease> heldLease(Position position) {
        return leases.find(position.run().id()).filter(lease -> lease.status() == Lease.Status.HELD);
    }

    @CanIgnoreReturnValue
    private Turn lose(Position position, Lease lease) {
        Capsule capsule = position.capsule();
        leases.update(lease.become(Lease.Status.LOST));
        trail.assess(lease.id(), capsule.deployment().stateVersionId(), false);
        capsules.save(capsule, capsule.with(capsule.deployment().withStatus(CapsuleStatus.ERROR)));
        var failure = new Failure(
                "lease_lost",
                ("The worker %s was lost during the apply, and OpenTofu may still be running there. Start that worker"
                                + " again with its directory. If it is gone for good, an admin can resolve this Run.")
                        .formatted(lease.workerId()));
        Run noted = position.run().note(StepName.APPLY, failure);
        return gate.park(new Position(capsule, position.change(), noted), StepName.APPLY, failure);
    }
}
