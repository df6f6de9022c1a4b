package dev.sepia.core.output;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.run.RunId;
import dev.sepia.core.state.StateVersionId;
import java.time.Instant;
import org.springframework.data.annotation.Id;

/** What one StateVersion says to the outside. */
public record Output(
        @Id OutputId id,
        WorkspaceId workspaceId,
        CapsuleId capsuleId,
        StateVersionId stateVersionId,
        long stateGeneration,
        RunId runId,
        OutputValues content,
        String digest,
        Instant createdAt) {}
