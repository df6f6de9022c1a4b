package dev.sepia.core.interfaces;

import dev.sepia.core.declaration.Input;
import dev.sepia.core.output.Output;
import dev.sepia.core.output.OutputId;
import dev.sepia.core.resource.Resource;
import dev.sepia.core.resource.ResourceId;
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
        @Nullable ResourceId resourceId,
        @Nullable Long resourceGeneration,
        @Nullable String outputName,
        @Nullable String pointer) {
    static Provenance literal(long generation) {
        return new Provenance("literal", generation, null, null, null, null, null, null, null, null);
    }

    static Provenance of(Resource resource, Input.ResourceOutput input) {
        return new Provenance(
                "resource_output",
                null,
                null,
                null,
                null,
                null,
                resource.id(),
                resource.generation(),
                input.outputName(),
                input.pointer());
    }

    static Provenance of(Output output, Input.CapsuleOutput input) {
        return new Provenance(
                "capsule_output",
                null,
                output.runId(),
                output.stateVersionId(),
                output.id(),
                output.digest(),
                null,
                null,
                input.outputName(),
                input.pointer());
    }
}
