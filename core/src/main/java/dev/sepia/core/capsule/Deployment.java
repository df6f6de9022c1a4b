package dev.sepia.core.capsule;

import dev.sepia.core.run.RunId;
import dev.sepia.core.source.SnapshotId;
import dev.sepia.core.state.StateVersionId;
import org.jspecify.annotations.Nullable;

/**
 * What has become of a Capsule's applies.
 *
 * @param snapshotId the commit of the last successful apply
 * @param applyingRunId set from the request for an apply until its state is known; nothing else may change the Capsule
 * @param destroying whether that apply is a destroy
 */
public record Deployment(
        CapsuleStatus status,
        @Nullable SnapshotId snapshotId,
        @Nullable StateVersionId stateVersionId,
        @Nullable RunId applyingRunId,
        boolean destroying,
        Staleness staleness) {
    public static final Deployment NONE =
            new Deployment(CapsuleStatus.PENDING, null, null, null, false, Staleness.NONE);

    public Deployment beginApply(RunId run, boolean destroy) {
        return new Deployment(status, snapshotId, stateVersionId, run, destroy, staleness);
    }

    public Deployment endApply() {
        return new Deployment(status, snapshotId, stateVersionId, null, false, staleness);
    }

    public Deployment activate(SnapshotId applied) {
        return new Deployment(CapsuleStatus.ACTIVE, applied, stateVersionId, applyingRunId, destroying, Staleness.NONE);
    }

    public Deployment withStatus(CapsuleStatus next) {
        return new Deployment(next, snapshotId, stateVersionId, applyingRunId, destroying, staleness);
    }

    public Deployment withState(StateVersionId current) {
        return new Deployment(status, snapshotId, current, applyingRunId, destroying, staleness);
    }

    /** A null reason clears the cause. */
    public Deployment withStaleness(Staleness.Cause cause, @Nullable String reason) {
        return new Deployment(
                status, snapshotId, stateVersionId, applyingRunId, destroying, staleness.with(cause, reason));
    }
}
