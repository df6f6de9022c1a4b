package dev.sepia.api.interfaces;

import dev.sepia.core.access.Caller;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.output.Output;
import dev.sepia.core.output.OutputId;
import dev.sepia.core.output.Outputs;
import dev.sepia.core.output.Withheld;
import dev.sepia.core.run.RunId;
import dev.sepia.core.state.StateVersionId;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@Tag(name = "Capsules")
class OutputController {
    private final Outputs outputs;

    OutputController(Outputs outputs) {
        this.outputs = outputs;
    }

    record OutputReply(@Nullable OutputView output) {}

    record OutputView(
            OutputId id,
            CapsuleId capsuleId,
            RunId runId,
            StateVersionId stateVersionId,
            long stateGeneration,
            Map<String, JsonNode> publicOutputs,
            Map<String, JsonNode> workspaceOutputs,
            Map<String, Withheld> withheld,
            String outputDigest) {
        static OutputView of(Output output) {
            return new OutputView(
                    output.id(),
                    output.capsuleId(),
                    output.runId(),
                    output.stateVersionId(),
                    output.stateGeneration(),
                    output.content().publicOutputs(),
                    output.content().workspaceOutputs(),
                    output.content().withheld(),
                    output.digest());
        }
    }

    @GetMapping("/api/v1/capsules/{id}/outputs")
    @Operation(summary = "Read the Outputs of a Capsule's last successful apply")
    OutputReply getOutputs(Caller caller, @PathVariable CapsuleId id) {
        return new OutputReply(outputs.current(caller, id).map(OutputView::of).orElse(null));
    }
}
