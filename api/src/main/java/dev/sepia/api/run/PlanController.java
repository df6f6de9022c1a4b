package dev.sepia.api.run;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.api.run.RunReplies.RunReply;
import dev.sepia.api.web.Creation;
import dev.sepia.api.web.Wait;
import dev.sepia.core.access.Caller;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.installconfig.SettingsPatch;
import dev.sepia.core.installconfig.VariablesPatch;
import dev.sepia.core.plan.PlanRequests;
import dev.sepia.core.source.GitRef;
import dev.sepia.core.state.StateVersionId;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Plans")
class PlanController {
    private final PlanRequests requests;
    private final RunReplies runs;

    PlanController(PlanRequests requests, RunReplies runs) {
        this.requests = requests;
        this.runs = runs;
    }

    record Update(
            @Nullable String ref,
            @Nullable Map<String, JsonNode> variables,
            @Nullable String variableFile,
            @Nullable SettingsPatch installConfig) {
        static final Update NOTHING = new Update(null, null, null, null);

        @Override
        public String toString() {
            return "Update[ref=" + ref + "]";
        }
    }

    @PostMapping("/capsules/{id}/plan")
    @Operation(summary = "Plan the Capsule's ref, or another, with any changed variables or settings")
    ResponseEntity<RunReply> plan(
            Caller caller,
            Creation creation,
            @PathVariable CapsuleId id,
            Wait wait,
            @RequestBody(required = false) @Nullable Update body)
            throws InterruptedException {
        Update update = requireNonNullElse(body, Update.NOTHING);
        return runs.created(
                caller,
                creation,
                update,
                wait,
                () -> requests.update(
                        caller,
                        id,
                        update.ref() == null ? null : GitRef.parse(update.ref()),
                        requireNonNullElse(update.installConfig(), SettingsPatch.NONE),
                        VariablesPatch.of(update.variables(), update.variableFile())));
    }

    @PostMapping("/capsules/{id}/destroy-plan")
    @Operation(summary = "Plan the destruction of a Capsule's resources")
    ResponseEntity<RunReply> planDestroy(Caller caller, Creation creation, @PathVariable CapsuleId id, Wait wait)
            throws InterruptedException {
        return runs.created(caller, creation, id, wait, () -> requests.destroy(caller, id));
    }

    @PostMapping("/capsules/{id}/drift-check")
    @Operation(summary = "Look for changes that were made outside Sepia")
    ResponseEntity<RunReply> checkDrift(Caller caller, Creation creation, @PathVariable CapsuleId id, Wait wait)
            throws InterruptedException {
        return runs.created(caller, creation, id, wait, () -> requests.checkDrift(caller, id));
    }

    @PostMapping("/state-versions/{id}/rollback-plan")
    @Operation(summary = "Plan the commit and variables that produced a StateVersion")
    ResponseEntity<RunReply> planRollback(Caller caller, Creation creation, @PathVariable StateVersionId id, Wait wait)
            throws InterruptedException {
        return runs.created(caller, creation, id, wait, () -> requests.rollBack(caller, id));
    }
}
