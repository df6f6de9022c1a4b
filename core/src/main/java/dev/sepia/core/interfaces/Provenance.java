package dev.sepia.core.interfaces;

import dev.sepia.core.declaration.Input;
import dev.sepia.core.output.Output;
import dev.sepia.core.output.OutputId;
import dev.sepia.core.run.RunId;
import dev.sepia.core.state.StateVersionId;
import org.jspecify.annotations.Nullable;

/** Where one resolved value came from. */
public record Provenance(
        String source,
        @Nullable Long specGeneration,
        @Nullable RunId runId,
        @Nullable StateVersionId stateVersionId,
        @Nullable OutputId outputId,
        @Nullable String outputDigest,
        @Nullable String outputName,
        @Nullable String pointer) {
    static Provenance literal(long generation) {
        return new Provenance("literal", generation, null, null, null, null, null, null);
    }

    static Provenance of(Output output, Input.CapsuleOutput input) {
        return new Provenance(
                "capsule_output",
                null,
                output.runId(),
                output.stateVersionId(),
                output.id(),
                output.digest(),
                input.outputName(),
                input.pointer());
    }
}
