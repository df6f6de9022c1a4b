package dev.sepia.core.plan;

import dev.sepia.core.accesschange.AccessChange;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleStatus;
import dev.sepia.core.capsule.Origin;
import dev.sepia.core.change.StepGate.Position;
import dev.sepia.core.installconfig.InstallConfigs;
import dev.sepia.core.installconfig.InstallSettings;
import dev.sepia.core.policy.PlanFacts;
import dev.sepia.core.policy.Policies;
import dev.sepia.core.policy.PolicyVerdict;
import dev.sepia.core.source.Sources;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.springframework.stereotype.Component;

/** Puts a finished plan before its Workspace's policy. */
@Component
class PolicyCheck {
    private final Policies policies;
    private final SavedPlans plans;
    private final InstallConfigs configs;
    private final Sources sources;

    PolicyCheck(Policies policies, SavedPlans plans, InstallConfigs configs, Sources sources) {
        this.policies = policies;
        this.plans = plans;
        this.configs = configs;
        this.sources = sources;
    }

    PolicyVerdict judge(Position position, SavedPlan plan) {
        Capsule capsule = position.capsule();
        Origin origin = position.change().origin();
        return policies.of(capsule.workspaceId())
                .judge(() -> new PlanFacts(
                        Map.of(
                                "name", capsule.name(),
                                "environment", capsule.environment(),
                                "status", capsule.status()),
                        Map.of(
                                "type", position.change().type(),
                                "url", sources.get(origin.sourceId()).url(),
                                "ref", Objects.toString(origin.ref(), ""),
                                "path", origin.path(),
                                "summary", plan.effect().summary(),
                                "destructive", plan.effect().destructive(),
                                "providers", plan.effect().providers(),
                                "runnerProfile", plan.settings().runnerProfile()),
                        plans.diff(plan.id())));
    }

    /**
     * Whatever a rule says, a person reviews a plan that destroys, that follows an unfinished apply, or that could change
     * who reaches what.
     */
    boolean isHarmless(Capsule capsule, SavedPlan plan, List<AccessChange> accessChanges) {
        InstallSettings inForce = capsule.wasEverApplied() ? configs.of(capsule).settings() : InstallSettings.DEFAULT;
        return !plan.effect().destructive()
                && capsule.status() != CapsuleStatus.ERROR
                && !plan.settings().asksForAccess()
                && plan.settings().equals(inForce)
                && accessChanges.stream().noneMatch(AccessChange::changesAccess);
    }
}
