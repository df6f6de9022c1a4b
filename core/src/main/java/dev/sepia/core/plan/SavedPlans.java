package dev.sepia.core.plan;

import dev.sepia.core.access.Caller;
import dev.sepia.core.diff.PlanDiff;
import dev.sepia.core.diff.PlannedOutputs;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.installconfig.CapsuleConfiguration;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.Runs;
import dev.sepia.core.sealing.SealedName;
import dev.sepia.core.sealing.Vault;
import dev.sepia.core.storage.Digests;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.springframework.stereotype.Service;

/** Stores a plan and its sealed parts. */
@Service
public class SavedPlans {
    private final SavedPlanRepository plans;
    private final Runs runs;
    private final Vault vault;

    SavedPlans(SavedPlanRepository plans, Runs runs, Vault vault) {
        this.plans = plans;
        this.runs = runs;
        this.vault = vault;
    }

    public record PlannedResource(String address, String type, List<String> actions) {}

    private record PlannedResources(List<PlannedResource> all) {}

    /** The {@link PlanDiff} as JSON, streamed because it can be large. An apply shows the diff of its plan. */
    public InputStream diff(Caller caller, RunId run) {
        return vault.open(SealedName.of("diff", runs.get(caller, run).planRunId()))
                .orElseThrow(() -> ErrorCode.NOT_FOUND.exception("The Run " + run + " has no finished plan."));
    }

    public SavedPlan get(RunId id) {
        return plans.find(id).orElseThrow();
    }

    public PlanDiff diff(RunId id) {
        return vault.get(SealedName.of("diff", id), PlanDiff.class);
    }

    public List<PlannedResource> resources(RunId id) {
        return vault.get(SealedName.of("resources", id), PlannedResources.class).all();
    }

    /** The settings, variables and provider lock that were planned. */
    public CapsuleConfiguration configuration(RunId id) {
        return vault.get(SealedName.of("configuration", id), CapsuleConfiguration.class);
    }

    /** Writes out the plan file and all that it needs, and checks them against the digest that was reviewed. */
    public void copyBundle(RunId id, Path file) {
        if (!vault.copyTo(SealedName.of("bundle", id), file)
                || !Digests.of(file).equals(get(id).digest())) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "plan_changed", "The stored plan is missing or is not the one that was reviewed. Plan again.");
        }
    }

    /** The bundle and the planned Outputs are the large parts, and are of no use once the plan cannot be applied. */
    public void discardBundle(RunId id) {
        vault.delete(SealedName.of("bundle", id));
        vault.delete(SealedName.of("outputs", id));
    }

    PlannedOutputs outputs(RunId id) {
        return vault.get(SealedName.of("outputs", id), PlannedOutputs.class);
    }

    void insert(
            SavedPlan plan, CapsuleConfiguration configuration, PlanDiff diff, PlannedOutputs outputs, Path bundle) {
        List<PlannedResource> resources = diff.resources().stream()
                .map(change -> new PlannedResource(change.address(), change.type(), change.actions()))
                .toList();
        plans.insert(plan);
        vault.put(SealedName.of("configuration", plan.id()), configuration);
        vault.put(SealedName.of("diff", plan.id()), diff);
        vault.put(SealedName.of("outputs", plan.id()), outputs);
        vault.put(SealedName.of("resources", plan.id()), new PlannedResources(resources));
        vault.putFile(SealedName.of("bundle", plan.id()), bundle);
    }

    void update(SavedPlan plan) {
        plans.update(plan);
    }
}
