package dev.sepia.api.capsule;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.capsule.Deployment;
import dev.sepia.core.capsule.InstallConfigId;
import dev.sepia.core.ownership.OwnershipProof;
import dev.sepia.core.run.RunId;
import dev.sepia.core.source.GitRef;
import dev.sepia.core.source.ModulePath;
import dev.sepia.core.source.SnapshotId;
import dev.sepia.core.source.SourceId;
import dev.sepia.core.state.StateVersionId;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

record CapsuleView(
        CapsuleId id,
        WorkspaceId workspaceId,
        String name,
        String environment,
        String status,
        SourceId sourceId,
        @Nullable GitRef ref,
        ModulePath path,
        @Nullable String commit,
        InstallConfigId installConfigId,
        @Nullable StateVersionId currentStateVersionId,
        @Nullable RunId applyingRunId,
        List<String> staleReasons,
        String ownershipProof,
        PrincipalId createdBy,
        Instant createdAt) {

    static CapsuleView of(Capsule capsule, Map<SnapshotId, String> commits) {
        Deployment deployment = capsule.deployment();
        List<String> staleReasons = List.copyOf(deployment.staleness().reasons().values());
        return new CapsuleView(
                capsule.id(),
                capsule.workspaceId(),
                capsule.name(),
                capsule.environment(),
                capsule.shownStatus(),
                capsule.origin().sourceId(),
                capsule.origin().ref(),
                capsule.origin().path(),
                deployment.snapshotId() == null ? null : commits.get(deployment.snapshotId()),
                capsule.installConfigId(),
                deployment.stateVersionId(),
                deployment.applyingRunId(),
                staleReasons,
                OwnershipProof.of(capsule.id()),
                capsule.createdBy(),
                capsule.createdAt());
    }
}
