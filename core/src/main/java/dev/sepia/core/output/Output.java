package dev.sepia.core.output;

import com.google.common.collect.Maps;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.diff.PlannedOutputs;
import dev.sepia.core.run.RunId;
import dev.sepia.core.secret.SecretMask;
import dev.sepia.core.state.StateFile;
import dev.sepia.core.state.StateVersionId;
import java.time.Instant;
import java.util.Map;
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
        Instant createdAt) {

    /** What the step "record outputs" would record after this plan's apply, or the failure that it would meet. */
    public static Output expected(
            Capsule capsule, RunId plan, PlannedOutputs planned, OutputAllowlist allowlist, SecretMask knownSecrets) {
        Map<String, StateFile.Output> outputs =
                Maps.transformValues(planned.all(), value -> new StateFile.Output(value.known(), value.sensitive()));
        OutputValues values =
                OutputValues.of(outputs, allowlist.without(name -> planned.isUnknown(name, "")), knownSecrets);
        return new Output(
                OutputId.next(),
                capsule.workspaceId(),
                capsule.id(),
                StateVersionId.next(),
                0,
                plan,
                values,
                "",
                Instant.now());
    }
}
