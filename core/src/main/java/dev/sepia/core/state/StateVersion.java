package dev.sepia.core.state;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.json.WireEnum;
import dev.sepia.core.run.RunId;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;

public record StateVersion(
        @Id StateVersionId id,
        WorkspaceId workspaceId,
        CapsuleId capsuleId,
        long generation,
        Kind kind,
        @Nullable RunId createdByRunId,
        Instant createdAt) {
    public enum Kind implements WireEnum {
        APPLIED,
        /** Left by an apply that failed, was cancelled or was killed. */
        PARTIAL,
        IMPORTED,
        /** Arrived after an admin had given its Run up. It can be exported, and never becomes current by itself. */
        SET_ASIDE
    }
}
