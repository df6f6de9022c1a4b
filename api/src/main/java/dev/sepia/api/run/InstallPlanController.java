package dev.sepia.api.run;

import static java.util.Objects.requireNonNull;

import dev.sepia.api.capsule.InstallBody;
import dev.sepia.api.web.Creation;
import dev.sepia.api.web.Wait;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.credential.BoundInstalls;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.installconfig.SettingsPatch;
import dev.sepia.core.installconfig.VariablesPatch;
import dev.sepia.core.json.Fields;
import dev.sepia.core.plan.PlanRequests;
import dev.sepia.core.run.Failure;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.RunType;
import dev.sepia.core.source.GitRef;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Install and revision plans: a view of a plan Run for clients that follow {@code nextAction}. */
@RestController
@RequestMapping("/api/v1")
@Tag(name = "Plans")
public class InstallPlanController {
    /** Some clients reconcile only a few times in quick succession, so each call waits for progress. */
    private static final Wait RECONCILE = Wait.ofSeconds(25);

    private final BoundInstalls installs;
    private final PlanRequests requests;
    private final RunReplies runs;

    InstallPlanController(BoundInstalls installs, PlanRequests requests, RunReplies runs) {
        this.installs = installs;
        this.requests = requests;
        this.runs = runs;
    }

    record Revision(@Nullable String ref) {}

    record Progress(
            RunId id,
            WorkspaceId workspaceId,
            String sourceId,
            @Nullable String sourceSnapshotId,
            CapsuleId capsuleId,
            RunId planRunId,
            String phase,
            @Nullable Failure error) {}

    public record ProgressReply(
            @Nullable Progress installPlan,
            @Nullable Progress revisionPlan,
            String nextAction,
            Map<String, String> links) {}

    @PostMapping("/workspaces/{workspaceId}/install-plans")
    @Operation(summary = "Install a module from Git, as far as its review")
    ResponseEntity<ProgressReply> install(
            Caller caller,
            Creation creation,
            @PathVariable WorkspaceId workspaceId,
            Wait wait,
            @RequestBody InstallBody body)
            throws InterruptedException {
        RunId id = creation.once(
                body,
                RunId::new,
                () -> installs.install(caller, workspaceId, body.toRequest(), body.credentials())
                        .id());
        return creation.reply(getProgress(caller, "install", id, wait));
    }

    @PostMapping("/capsules/{id}/revision-plans")
    @Operation(summary = "Plan an update to a ref")
    ResponseEntity<ProgressReply> revise(
            Caller caller, Creation creation, @PathVariable CapsuleId id, Wait wait, @RequestBody Revision body)
            throws InterruptedException {
        GitRef ref = GitRef.parse(Fields.required("ref", body.ref()));
        RunId plan = creation.once(
                body,
                RunId::new,
                () -> requests.update(caller, id, ref, SettingsPatch.NONE, VariablesPatch.NONE)
                        .id());
        return creation.reply(getProgress(caller, "revision", plan, wait));
    }

    @GetMapping("/{kind:install|revision}-plans/{id}")
    @Operation(summary = "Read an install or revision plan")
    public ProgressReply getProgress(Caller caller, @PathVariable String kind, @PathVariable RunId id, Wait wait)
            throws InterruptedException {
        RunView run = runs.of(caller, id, wait).run();
        if (run.type() != RunType.PLAN) {
            throw ErrorCode.NOT_FOUND.exception("The Run " + id + " is not the plan of an install or a revision.");
        }
        Failure error =
                run.errorCode() == null ? null : new Failure(run.errorCode(), requireNonNull(run.errorMessage()));
        String phase = error != null
                ? "failed"
                : !run.inProgress() ? "reviewable" : run.sourceSnapshotId() == null ? "syncing_source" : "planning";
        var progress = new Progress(
                id, run.workspaceId(), run.sourceId(), run.sourceSnapshotId(), run.capsuleId(), id, phase, error);
        String self = "/api/v1/" + kind + "-plans/" + id;
        boolean install = kind.equals("install");
        return new ProgressReply(
                install ? progress : null,
                install ? null : progress,
                error != null ? "none" : run.inProgress() ? "reconcile" : "review_run",
                Map.of("self", self, "reconcile", self + "/reconcile", "run", "/api/v1/runs/" + id));
    }

    @PostMapping("/{kind:install|revision}-plans/{id}/reconcile")
    @Operation(summary = "Wait for an install or revision plan to reach its review")
    ProgressReply reconcile(Caller caller, @PathVariable String kind, @PathVariable RunId id, Wait wait)
            throws InterruptedException {
        return getProgress(caller, kind, id, wait.time().isZero() ? RECONCILE : wait);
    }
}
