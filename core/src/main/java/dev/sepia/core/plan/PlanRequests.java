package dev.sepia.core.plan;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.capsule.CapsuleStatus;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.capsule.Origin;
import dev.sepia.core.change.Admission;
import dev.sepia.core.change.Change;
import dev.sepia.core.change.ChangeInputs;
import dev.sepia.core.change.Changes;
import dev.sepia.core.change.Changes.Proposal;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.installconfig.InstallConfigs;
import dev.sepia.core.installconfig.SettingsPatch;
import dev.sepia.core.installconfig.VariablesPatch;
import dev.sepia.core.run.Run;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.RunType;
import dev.sepia.core.run.Runs;
import dev.sepia.core.source.GitRef;
import dev.sepia.core.source.SnapshotId;
import dev.sepia.core.state.StateVersion;
import dev.sepia.core.state.StateVersionId;
import dev.sepia.core.state.StateVersions;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** The ways to ask for a plan of a Capsule that exists. Each returns the queued plan Run. */
@Service
@Transactional
public class PlanRequests {
    private final Capsules capsules;
    private final InstallConfigs configs;
    private final StateVersions states;
    private final Runs runs;
    private final Changes changes;
    private final SavedPlans plans;
    private final Admission admission;

    PlanRequests(
            Capsules capsules,
            InstallConfigs configs,
            StateVersions states,
            Runs runs,
            Changes changes,
            SavedPlans plans,
            Admission admission) {
        this.capsules = capsules;
        this.configs = configs;
        this.states = states;
        this.runs = runs;
        this.changes = changes;
        this.plans = plans;
        this.admission = admission;
    }

    public Run update(
            Caller caller, CapsuleId id, @Nullable GitRef ref, SettingsPatch settings, VariablesPatch variables) {
        Capsule capsule = capsules.lock(caller, Action.PLAN, id);
        Origin origin = ref == null ? capsule.origin() : capsule.origin().at(ref);
        var inputs = ChangeInputs.patching(configs.accept(caller, capsule.workspaceId(), settings), variables);
        // A variable can aim a provider, and its credential, at another host. So it needs an admin as new code does.
        boolean allowed = inputs.equals(ChangeInputs.NONE)
                && origin.ref() != null
                && configs.of(capsule).settings().allowedRefs().contains(origin.ref());
        boolean trusted = allowed || caller.may(Action.ADMINISTER, capsule.workspaceId());
        return open(caller, capsule, new Proposal(RunType.PLAN, origin, null, trusted, inputs));
    }

    public Run destroy(Caller caller, CapsuleId id) {
        Capsule capsule = capsules.lock(caller, Action.PLAN, id);
        boolean admin = caller.may(Action.ADMINISTER, capsule.workspaceId());
        return open(caller, capsule, asDeployed(capsule, RunType.DESTROY_PLAN, admin));
    }

    public Run checkDrift(Caller caller, CapsuleId id) {
        Capsule capsule = capsules.lock(caller, Action.PLAN, id);
        boolean admin = caller.may(Action.ADMINISTER, capsule.workspaceId());
        return open(caller, capsule, asDeployed(capsule, RunType.DRIFT_CHECK, admin));
    }

    /** A drift check that no person asked for. */
    public Run checkDrift(CapsuleId id) {
        Capsule capsule = capsules.lock(id);
        return changes.open(capsule, null, asDeployed(capsule, RunType.DRIFT_CHECK, false));
    }

    /** Plans the commit, variables and settings that produced a StateVersion, against the state as it is now. */
    public Run rollBack(Caller caller, StateVersionId id) {
        StateVersion version = states.get(caller, id);
        Capsule capsule = capsules.lock(caller, Action.PLAN, version.capsuleId());
        RunId producer = version.createdByRunId();
        if (producer == null || runs.get(producer).type() != RunType.APPLY) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "no_configuration", "No apply of a commit produced " + id + ", so there is nothing to go back to.");
        }
        boolean admin = caller.may(Action.ADMINISTER, capsule.workspaceId());
        return open(caller, capsule, repeating(runs.get(producer), RunType.PLAN, admin, List.of()));
    }

    /** Plans again what an apply did not finish: the same commit and variables, from the state that it left. */
    public Run repeat(Caller caller, Run apply, List<ChangeInputs.Import> imports) {
        Capsule capsule = capsules.lock(caller, Action.ADMINISTER, apply.capsuleId());
        return open(
                caller, capsule, repeating(apply, runs.get(apply.planRunId()).type(), true, imports));
    }

    private Run open(Caller caller, Capsule capsule, Proposal proposal) {
        admission.check(capsule, configs.of(capsule).settings(), proposal.trusted());
        return changes.open(capsule, caller.principalId(), proposal);
    }

    /** The code that the current state came from, wherever the branch has moved since. An admin approved that code. */
    private Proposal asDeployed(Capsule capsule, RunType type, boolean admin) {
        capsule.requireIdle();
        Optional<Run> unfinished =
                capsule.status() == CapsuleStatus.ERROR ? runs.lastStartedApply(capsule.id()) : Optional.empty();
        if (unfinished.isPresent()) {
            return repeating(unfinished.get(), type, true, List.of());
        }
        if (capsule.deployment().stateVersionId() == null) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "never_applied",
                    "The Capsule " + capsule.name() + " was never applied, so it has no resources. It can be deleted.");
        }
        SnapshotId deployed = capsule.deployment().snapshotId();
        return new Proposal(type, capsule.origin(), deployed, admin || deployed != null, ChangeInputs.NONE);
    }

    private Proposal repeating(Run apply, RunType type, boolean trusted, List<ChangeInputs.Import> imports) {
        Change earlier = changes.get(apply.planRunId());
        var inputs = ChangeInputs.repeating(plans.configuration(earlier.id()), imports);
        return new Proposal(type, earlier.origin(), earlier.snapshotId(), trusted, inputs);
    }
}
