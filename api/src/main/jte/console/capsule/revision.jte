@import dev.sepia.core.capsule.Capsule
@import dev.sepia.core.source.SnapshotId
@import java.util.Map
@param Capsule capsule
@param Map<SnapshotId, String> commits
@template.console.run.revision(ref = capsule.origin().ref(), commit = capsule.wasEverApplied() ? commits.get(capsule.deployment().snapshotId()) : null)
