package dev.sepia.gateway.review;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.json.WireEnum;
import dev.sepia.core.run.RunId;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One definition of one tool, and where its review stands.
 *
 * @param previousId the definition that it would replace; absent for a new tool
 * @param runId the apply that explains it; absent if nothing was deployed since the server was last listed
 */
public record ToolReview(
        ToolReviewId id,
        WorkspaceId workspaceId,
        String serverId,
        String server,
        String tool,
        String fingerprint,
        Status status,
        @Nullable ToolReviewId previousId,
        @Nullable RunId runId,
        Instant firstSeenAt,
        @Nullable PrincipalId decidedBy,
        @Nullable Instant decidedAt) {
    /** Whether its server is one that Sepia does not deploy, so that no Run could explain it. */
    @JsonProperty
    public boolean external() {
        return !InterfaceId.isOne(serverId);
    }

    public enum Status implements WireEnum {
        PINNED,
        HELD,
        APPROVED,
        REJECTED
    }
}
