package dev.sepia.core.output;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.core.access.Caller;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.capsule.CapsuleStatus;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.json.Json;
import dev.sepia.core.run.RunId;
import dev.sepia.core.secret.SecretMask;
import dev.sepia.core.state.StateFile;
import dev.sepia.core.state.StateVersion;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

@Service
public class Outputs {
    private final OutputRepository outputs;
    private final Capsules capsules;
    private final Audit audit;

    Outputs(OutputRepository outputs, Capsules capsules, Audit audit) {
        this.outputs = outputs;
        this.capsules = capsules;
        this.audit = audit;
    }

    /** Empty before the first apply and after a destroy. */
    public Optional<Output> current(Caller caller, CapsuleId id) {
        return capsules.get(caller, id).status() == CapsuleStatus.DESTROYED ? Optional.empty() : current(id);
    }

    /** The latest that was recorded. Its StateVersion is behind the Capsule's while an apply's steps are under way. */
    public Optional<Output> current(CapsuleId capsule) {
        return outputs.latest(capsule);
    }

    /** Records the Outputs of a locked Capsule's current state. A StateVersion keeps one Output, however often this runs. */
    @CanIgnoreReturnValue
    @Transactional(propagation = Propagation.MANDATORY)
    public Output record(
            Capsule capsule,
            StateVersion version,
            RunId run,
            StateFile state,
            OutputAllowlist allowlist,
            SecretMask knownSecrets) {
        OutputValues values = OutputValues.of(state.outputs(), allowlist, knownSecrets);
        Optional<Output> ofThisState =
                current(capsule.id()).filter(output -> output.stateVersionId().equals(version.id()));
        var output = new Output(
                ofThisState.map(Output::id).orElseGet(OutputId::next),
                capsule.workspaceId(),
                capsule.id(),
                version.id(),
                version.generation(),
                run,
                values,
                Json.digest(values),
                Instant.now());
        if (ofThisState.isEmpty()) {
            outputs.insert(output);
        } else if (ofThisState.get().digest().equals(output.digest())) {
            return ofThisState.get();
        } else {
            outputs.update(output);
        }
        audit.record(
                capsule.workspaceId(),
                null,
                "output.recorded",
                output.id(),
                Map.of("capsuleId", capsule.id(), "runId", run, "stateVersionId", version.id()));
        return output;
    }
}
