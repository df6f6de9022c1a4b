package dev.sepia.api.run;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.api.run.RunReplies.RunReply;
import dev.sepia.api.web.Creation;
import dev.sepia.api.web.Wait;
import dev.sepia.core.access.Caller;
import dev.sepia.core.apply.Applies;
import dev.sepia.core.change.ChangeInputs;
import dev.sepia.core.json.Fields;
import dev.sepia.core.plan.Reviews;
import dev.sepia.core.run.RunId;
import dev.sepia.core.supervision.Interventions;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/runs/{id}")
@Tag(name = "Runs")
class RunActionController {
    private final Reviews reviews;
    private final Applies applies;
    private final Interventions interventions;
    private final RunReplies runs;

    RunActionController(Reviews reviews, Applies applies, Interventions interventions, RunReplies runs) {
        this.reviews = reviews;
        this.applies = applies;
        this.interventions = interventions;
        this.runs = runs;
    }

    record Approval(@Nullable String planDigest, @Nullable String reason) {}

    record Rejection(@Nullable String reason) {}

    record Cancellation(boolean force, @Nullable String reason) {}

    record Imports(@Nullable List<ChangeInputs.Import> imports) {}

    @PostMapping("/approve")
    @Operation(summary = "Approve a plan; with planDigest, only if it is that plan")
    RunReply approve(Caller caller, @PathVariable RunId id, @RequestBody(required = false) @Nullable Approval body)
            throws InterruptedException {
        Approval approval = requireNonNullElse(body, new Approval(null, null));
        reviews.approve(caller, id, approval.planDigest(), approval.reason());
        return runs.of(caller, id, Wait.NONE);
    }

    @PostMapping("/reject")
    @Operation(summary = "Reject a plan")
    RunReply reject(Caller caller, @PathVariable RunId id, @RequestBody(required = false) @Nullable Rejection body)
            throws InterruptedException {
        reviews.reject(caller, id, body == null ? null : body.reason());
        return runs.of(caller, id, Wait.NONE);
    }

    @PostMapping("/apply")
    @Operation(summary = "Apply an approved plan")
    ResponseEntity<RunReply> apply(Caller caller, Creation creation, @PathVariable RunId id, Wait wait)
            throws InterruptedException {
        return runs.created(caller, creation, id, wait, () -> applies.apply(caller, id));
    }

    @PostMapping("/cancel")
    @Operation(summary = "Cancel a Run; a running apply is stopped politely, or killed with force")
    RunReply cancel(
            Caller caller,
            @PathVariable RunId id,
            Wait wait,
            @RequestBody(required = false) @Nullable Cancellation body)
            throws InterruptedException {
        Cancellation cancellation = requireNonNullElse(body, new Cancellation(false, null));
        interventions.cancel(caller, id, cancellation.force(), cancellation.reason());
        return runs.of(caller, id, wait);
    }

    @PostMapping("/retry")
    @Operation(summary = "Run the failed step again; for a failed apply, make a new plan")
    RunReply retry(Caller caller, Creation creation, @PathVariable RunId id, Wait wait) throws InterruptedException {
        return runs.of(
                caller,
                creation.once(
                        id, RunId::new, () -> interventions.retry(caller, id).id()),
                wait);
    }

    @PostMapping("/resolve")
    @Operation(summary = "Give up the lost worker of an apply, and unblock the Capsule")
    RunReply resolve(Caller caller, @PathVariable RunId id) throws InterruptedException {
        applies.resolve(caller, id);
        return runs.of(caller, id, Wait.NONE);
    }

    @PostMapping("/recover")
    @Operation(summary = "Plan again, importing what a killed apply left unrecorded")
    ResponseEntity<RunReply> recover(
            Caller caller, Creation creation, @PathVariable RunId id, Wait wait, @RequestBody Imports body)
            throws InterruptedException {
        return runs.created(
                caller,
                creation,
                body,
                wait,
                () -> applies.recover(caller, id, Fields.required("imports", body.imports())));
    }
}
