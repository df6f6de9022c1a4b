package dev.sepia.core.capsule;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.source.SnapshotId;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.data.annotation.Id;
import org.springframework.data.relational.core.mapping.Embedded;

public record Capsule(
        @Id CapsuleId id,
        WorkspaceId workspaceId,
        String name,
        String environment,
        InstallConfigId installConfigId,
        @Embedded.Empty Origin origin,
        @Embedded.Empty Deployment deployment,
        PrincipalId createdBy,
        Instant createdAt) {
    public CapsuleStatus status() {
        return deployment.status();
    }

    /** The status that users read: an active Capsule with a reason to plan again is {@code stale}. */
    public String shownStatus() {
        boolean stale = status() == CapsuleStatus.ACTIVE
                && !deployment.staleness().reasons().isEmpty();
        return stale ? "stale" : status().wireName();
    }

    public boolean wasEverApplied() {
        return deployment.snapshotId() != null;
    }

    public boolean isIdle() {
        return status() != CapsuleStatus.DESTROYED && deployment.applyingRunId() == null;
    }

    /** Whether an apply or an import may have left resources, which only a plan can destroy. */
    public boolean mayHaveResources() {
        return status() != CapsuleStatus.PENDING || deployment.stateVersionId() != null;
    }

    /** Without resources it goes with no review, so only its installer or an admin may ask. */
    public Action removalBy(PrincipalId asker) {
        return mayHaveResources() || createdBy.equals(asker) ? Action.PLAN : Action.ADMINISTER;
    }

    /** Refuses while an apply has the Capsule, and once it is destroyed. */
    public void requireIdle() {
        if (status() == CapsuleStatus.DESTROYED) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "capsule_destroyed", "The Capsule " + name + " is destroyed. Install it again.");
        }
        if (deployment.applyingRunId() != null) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "apply_in_progress",
                    "The Capsule %s is held by the apply %s. Wait for it, or have an admin resolve it if its worker is lost."
                            .formatted(name, deployment.applyingRunId()));
        }
    }

    /** Whoever installs it again is the installing Principal from then on. */
    public Capsule installedAgain(Origin next, PrincipalId by) {
        return new Capsule(id, workspaceId, name, environment, installConfigId, next, deployment, by, createdAt);
    }

    public Capsule with(Origin next) {
        return new Capsule(id, workspaceId, name, environment, installConfigId, next, deployment, createdBy, createdAt);
    }

    public Capsule with(Deployment next) {
        return new Capsule(id, workspaceId, name, environment, installConfigId, origin, next, createdBy, createdAt);
    }

    /** The snapshots that these Capsules have deployed. */
    public static List<SnapshotId> snapshotsOf(List<Capsule> capsules) {
        return capsules.stream()
                .flatMap(capsule -> Stream.ofNullable(capsule.deployment().snapshotId()))
                .distinct()
                .toList();
    }
}
