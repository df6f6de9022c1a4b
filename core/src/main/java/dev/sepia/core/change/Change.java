package dev.sepia.core.change;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.capsule.Origin;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.RunType;
import dev.sepia.core.source.SnapshotId;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;
import org.springframework.data.relational.core.mapping.Embedded;

/**
 * What a plan Run was asked to do.
 *
 * @param id the plan Run's id
 * @param snapshotId the commit to plan, known from the start for a rollback or a destroy, and else after the first step
 * @param trusted whether an admin vouched for this code, so that it may run with credentials or outside the sandbox
 * @param open whether a workflow should be running for it
 */
public record Change(
        @Id RunId id,
        WorkspaceId workspaceId,
        CapsuleId capsuleId,
        RunType type,
        @Embedded.Empty Origin origin,
        @Nullable SnapshotId snapshotId,
        boolean trusted,
        @Nullable RunId supersededBy,
        boolean open) {
    public void requireLatest() {
        if (supersededBy != null) {
            throw superseded(supersededBy);
        }
    }

    static SepiaException superseded(RunId by) {
        return ErrorCode.FAILED_PRECONDITION.exception(
                "superseded", "A newer plan, " + by + ", has replaced it. Review that one instead.");
    }
}
