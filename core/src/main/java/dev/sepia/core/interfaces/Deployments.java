package dev.sepia.core.interfaces;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.RunStatus;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which code stands behind an Interface, and who let it be applied. The caller has authorised. */
public interface Deployments {
    Optional<Deployed> of(RunId apply);

    /** The last apply that began before that time, of the owner or of the Capsule whose apply {@code feeding} was. */
    Optional<Deployed> latest(Owner owner, @Nullable RunId feeding, Instant before);

    /**
     * One apply.
     *
     * @param approvers empty if Workspace policy approved the plan
     */
    record Deployed(
            RunId runId,
            RunId planRunId,
            RunStatus status,
            @Nullable Instant finishedAt,
            CapsuleId capsuleId,
            String capsule,
            String sourceUrl,
            @Nullable String ref,
            @Nullable String commit,
            List<Approver> approvers) {}

    record Approver(PrincipalId id, String name) {}
}
