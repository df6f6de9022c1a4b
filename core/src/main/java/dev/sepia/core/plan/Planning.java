package dev.sepia.core.plan;

import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.capsule.Deployment;
import dev.sepia.core.capsule.Staleness;
import dev.sepia.core.change.Admission;
import dev.sepia.core.change.Change;
import dev.sepia.core.change.ChangeInputs;
import dev.sepia.core.change.Changes;
import dev.sepia.core.change.StepGate;
import dev.sepia.core.change.Turn;
import dev.sepia.core.change.Turn.Attempt;
import dev.sepia.core.diff.PlanDiff;
import dev.sepia.core.diff.PlannedOutputs;
import dev.sepia.core.installconfig.CapsuleConfiguration;
import dev.sepia.core.installconfig.InstallConfigs;
import dev.sepia.core.policy.Policies;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.RunSettings;
import dev.sepia.core.run.RunType;
import dev.sepia.core.storage.Digests;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** The ledger's half of the plan step: what OpenTofu starts from, and where its result goes. */
@Service
public class Planning {
    private final Capsules capsules;
    private final InstallConfigs configs;
    private final Changes changes;
    private final Admission admission;
    private final Guards guards;
    private final Policies policies;
    private final SavedPlans plans;
    private final StepGate gate;
    private final RunSettings settings;

    Planning(
            Capsules capsules,
            InstallConfigs configs,
            Changes changes,
            Admission admission,
            Guards guards,
            Policies policies,
            SavedPlans plans,
            StepGate gate,
            RunSettings settings) {
        this.capsules = capsules;
        this.configs = configs;
        this.changes = changes;
        this.admission = admission;
        this.guards = guards;
        this.policies = policies;
        this.plans = plans;
        this.gate = gate;
        this.settings = settings;
    }

    public record Inputs(
            Capsule capsule,
            CapsuleConfiguration configuration,
            List<ChangeInputs.Import> imports,
            @Nullable List<String> allowedProviders,
            Guard guard) {

        public Inputs with(CapsuleConfiguration compiled) {
            return new Inputs(capsule, compiled, imports, allowedProviders, guard);
        }
    }

    /**
     * A finished plan, ready to store.
     *
     * @param configuration the inputs' own, with the variables and provider lock as OpenTofu resolved them
     */
    public record Result(
            CapsuleConfiguration configuration,
            PlanDiff diff,
            PlannedOutputs outputs,
            Path bundle,
            String openTofuVersion,
            Map<String, String> providers) {}

    /** Takes the guard before the inputs are used, so a change while OpenTofu runs makes the plan out of date. */
    @Transactional
    public Inputs inputs(Attempt attempt) {
        Change change = attempt.change();
        Capsule capsule = capsules.lock(change.capsuleId());
        ChangeInputs requested = changes.inputs(change.id());
        CapsuleConfiguration configuration = requested.appliedTo(configs.configuration(capsule));
        admission.check(capsule, configuration.settings(), change.trusted());
        Guard guard = guards.of(capsule);
        return new Inputs(
                capsule,
                configuration,
                requested.imports(),
                policies.of(capsule.workspaceId()).allowedProviders(),
                guard);
    }

    public Turn finish(Attempt attempt, Inputs inputs, Result result) {
        PlanDiff diff = result.diff();
        boolean destructive = diff.isDestructive() || attempt.change().type() == RunType.DESTROY_PLAN;
        var plan = new SavedPlan(
                attempt.change().id(),
                Digests.of(result.bundle()),
                result.configuration().settings(),
                inputs.guard(),
                new SavedPlan.Effect(diff.summary(), destructive, result.openTofuVersion(), result.providers()),
                Instant.now().plus(settings.planLifetime()),
                null);
        return gate.finish(attempt, position -> {
            plans.insert(plan, result.configuration(), diff, result.outputs(), result.bundle());
            if (position.change().type() == RunType.DRIFT_CHECK) {
                reportDrift(position.capsule(), inputs, plan.id(), diff);
            }
        });
    }

    /** A check that raced with an apply says nothing about the Capsule as it is now. */
    private void reportDrift(Capsule capsule, Inputs inputs, RunId check, PlanDiff drift) {
        Deployment now = capsule.deployment();
        if (now.applyingRunId() == null
                && Objects.equals(
                        now.stateVersionId(), inputs.capsule().deployment().stateVersionId())) {
            String reason = drift.resources().isEmpty()
                    ? null
                    : "%d of its resources changed outside Sepia. See %s."
                            .formatted(drift.resources().size(), check);
            capsules.markStale(capsule, Staleness.Cause.DRIFT, reason);
        }
    }
}
