package dev.sepia.core.apply;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.change.ChangeInputs;
import dev.sepia.core.change.Changes;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.plan.AccessReviews;
import dev.sepia.core.plan.Guards;
import dev.sepia.core.plan.PlanRequests;
import dev.sepia.core.plan.SavedPlans;
import dev.sepia.core.run.Failure;
import dev.sepia.core.run.Run;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.RunType;
import dev.sepia.core.run.Runs;
import dev.sepia.core.run.StepName;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** What admins do to applies: ask for one, stop it, give up its worker, and import what it left unrecorded. */
@Service
@Transactional
public class Applies {
    private final Capsules capsules;
    private final Runs runs;
    private final Changes changes;
    private final SavedPlans plans;
    private final PlanRequests requests;
    private final Guards guards;
    private final AccessReviews access;
    private final LeaseRepository leases;
    private final Leases holders;
    private final ApplyResults results;
    private final ApplyTrail trail;

    Applies(
            Capsules capsules,
            Runs runs,
            Changes changes,
            SavedPlans plans,
            PlanRequests requests,
            Guards guards,
            AccessReviews access,
            LeaseRepository leases,
            Leases holders,
            ApplyResults results,
            ApplyTrail trail) {
        this.capsules = capsules;
        this.runs = runs;
        this.changes = changes;
        this.plans = plans;
        this.requests = requests;
        this.guards = guards;
        this.access = access;
        this.leases = leases;
        this.holders = holders;
        this.results = results;
        this.trail = trail;
    }

    /** Asking again for a plan that was applied returns the same Run. */
    public Run apply(Caller caller, RunId planId) {
        Runs.Locked locked = runs.lock(caller, Action.ADMINISTER, planId);
        Run latest = runs.latestOf(locked.run().planRunId());
        if (latest.type().isApply() && !latest.id().equals(planId)) {
            return latest;
        }
        Capsule capsule = locked.capsule();
        Run apply = locked.run().apply(caller.principalId());
        capsule.requireIdle();
        plans.get(planId).requireCurrent(guards.of(capsule));
        access.requireUnchanged(capsule, locked.run());
        runs.insert(apply);
        boolean destroy = apply.type() == RunType.DESTROY_APPLY;
        capsules.save(capsule, capsule.with(capsule.deployment().beginApply(apply.id(), destroy)));
        changes.wake(planId);
        return apply;
    }

    /** Once OpenTofu has started, the Run ends only when its worker has stopped it and delivered the state. */
    public Run cancel(Caller caller, RunId id, boolean force, Map<String, ?> details) {
        Runs.Locked locked = runs.lock(caller, Action.ADMINISTER, id);
        Run run = locked.run();
        run.requireCancellable();
        Optional<Lease> lease = leases.find(id);
        if (lease.isPresent()) {
            leases.update(lease.get().askToStop(force));
            return runs.save(run, run, caller.principalId(), "run.cancel_requested", details);
        }
        Capsule capsule = locked.capsule();
        capsules.save(capsule, capsule.with(capsule.deployment().endApply()));
        changes.wake(run.planRunId());
        var why = new Failure("cancelled", "The apply was cancelled before it changed anything.");
        return runs.save(run, run.cancel(why), caller.principalId(), "run.cancelled", details);
    }

    public boolean canResolve(Run run) {
        return holders.resolvable(run.id()).isPresent();
    }

    /** The admin vouches that the lost worker's OpenTofu is no longer running. Its last checkpoint becomes the state. */
    public Run resolve(Caller caller, RunId id) {
        RunId plan = runs.lock(caller, Action.ADMINISTER, id).run().planRunId();
        Lease lease = holders.resolvable(id)
                .orElseThrow(() -> ErrorCode.FAILED_PRECONDITION.exception(
                        "lease_not_lost",
                        "Only an apply whose worker is lost can be resolved, and " + id + " is not one."));
        holders.loseIfSilent(plan);
        Runs.Locked locked = runs.lock(id);
        leases.update(lease.become(Lease.Status.RESOLVED));
        results.settleForCheckpoint(locked.capsule(), id);
        Run run = locked.run();
        var failure = new Failure(
                "lease_resolved",
                "The worker %s was lost during the apply, and an admin gave it up. Check the recovery list, then plan again."
                        .formatted(lease.workerId()));
        return runs.save(run, run.fail(StepName.APPLY, failure), caller.principalId(), "run.resolved", Map.of());
    }

    /** Provided that the Run left anything to import. */
    public boolean canRecover(Run run) {
        return isLastStarted(run) && capsules.get(run.capsuleId()).isIdle();
    }

    /** Plans the same change again, importing the resources whose ids a person has confirmed or corrected. */
    public Run recover(Caller caller, RunId id, List<ChangeInputs.Import> imports) {
        Runs.Locked locked = runs.lock(caller, Action.ADMINISTER, id);
        Run run = locked.run();
        Recovery recovery = trail.recovery(id)
                .orElseThrow(() -> ErrorCode.FAILED_PRECONDITION.exception(
                        "nothing_to_recover", "The Run " + id + " left nothing unrecorded."));
        if (!isLastStarted(run)) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "superseded", "The Capsule has been applied since. Use an import block in the module instead.");
        }
        var seen = new HashSet<String>();
        for (ChangeInputs.Import wanted : imports) {
            if (!recovery.names(wanted.address()) || !seen.add(wanted.address())) {
                throw ErrorCode.INVALID_ARGUMENT.exception(
                        "Each import needs an address from the Run's recovery list, once. This is not one: "
                                + wanted.address());
            }
        }
        trail.requireAbsent(locked.capsule().deployment().stateVersionId(), seen);
        return requests.repeat(caller, run, imports);
    }

    private boolean isLastStarted(Run run) {
        return runs.lastStartedApply(run.capsuleId()).map(Run::id).equals(Optional.of(run.id()));
    }
}
