package dev.sepia.core.dependency;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.json.WireEnum;
import java.time.Instant;
import org.springframework.data.annotation.Id;

/** A consumer's use of a producer. Remote state maps no {@code outputs}: it holds every one that is not withheld. */
public record Dependency(
        @Id DependencyId id,
        WorkspaceId workspaceId,
        CapsuleId producerCapsuleId,
        CapsuleId consumerCapsuleId,
        Mode mode,
        OutputMapping outputs,
        PrincipalId createdBy,
        Instant createdAt) {

    public enum Mode implements WireEnum {
        VARIABLE_INJECTION,
        REMOTE_STATE
    }
}
