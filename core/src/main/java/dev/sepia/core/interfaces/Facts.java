package dev.sepia.core.interfaces;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.declaration.Input;
import dev.sepia.core.diff.PlannedOutputs;
import dev.sepia.core.output.Output;
import dev.sepia.core.output.Outputs;
import dev.sepia.core.resource.Resource;
import dev.sepia.core.resource.ResourceId;
import dev.sepia.core.resource.Resources;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The Capsules and Resources of one Workspace as a pass over its Interfaces sees them. Each fact is read once. */
final class Facts {
    private final WorkspaceId workspace;
    private final Capsules capsules;
    private final Outputs outputs;
    private final Resources resources;
    private final InterfaceRepository interfaces;
    private final Map<CapsuleId, Optional<Capsule>> knownCapsules = new HashMap<>();
    private final Map<CapsuleId, Optional<Output>> knownOutputs = new HashMap<>();
    private final Map<ResourceId, Optional<Resource>> knownResources = new HashMap<>();
    private final Map<CapsuleId, Boolean> knownPlans = new HashMap<>();
    private final Map<CapsuleId, PlannedOutputs> assumed = new HashMap<>();

    Facts(
            WorkspaceId workspace,
            Capsules capsules,
            Outputs outputs,
            Resources resources,
            InterfaceRepository interfaces) {
        this.workspace = workspace;
        this.capsules = capsules;
        this.outputs = outputs;
        this.resources = resources;
        this.interfaces = interfaces;
    }

    /** Puts what a plan expects in place of what the ledger has. */
    void assume(Capsule capsule, @Nullable Output output, PlannedOutputs planned) {
        knownCapsules.put(capsule.id(), Optional.of(capsule));
        knownOutputs.put(capsule.id(), Optional.ofNullable(output));
        assumed.put(capsule.id(), planned);
    }

    boolean isKnownOnlyAfterApply(Capsule capsule, Input.CapsuleOutput input) {
        return assumed.getOrDefault(capsule.id(), PlannedOutputs.NONE)
                .isUnknown(input.outputName(), requireNonNullElse(input.pointer(), ""));
    }

    /** A Capsule of another Workspace is as absent as one that does not exist. */
    Optional<Capsule> capsule(CapsuleId id) {
        return knownCapsules.computeIfAbsent(
                id,
                _ -> capsules.find(id).filter(capsule -> capsule.workspaceId().equals(workspace)));
    }

    /** Empty from the moment that an apply records its state until it has recorded the Outputs too. */
    Optional<Output> outputOfCurrentState(Capsule capsule) {
        return knownOutputs.computeIfAbsent(
                capsule.id(),
                id -> outputs.current(id)
                        .filter(output -> output.stateVersionId()
                                .equals(capsule.deployment().stateVersionId())));
    }

    Optional<Resource> resource(ResourceId id) {
        return knownResources.computeIfAbsent(id, _ -> resources.find(workspace, id));
    }

    boolean isBeingPlanned(Capsule capsule) {
        return knownPlans.computeIfAbsent(capsule.id(), interfaces::isBeingPlanned);
    }
}
