package dev.sepia.api.capsule;

import dev.sepia.api.run.RunReplies;
import dev.sepia.api.run.RunView;
import dev.sepia.api.web.Creation;
import dev.sepia.api.web.Wait;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.credential.BoundInstalls;
import dev.sepia.core.run.Run;
import dev.sepia.core.source.SnapshotId;
import dev.sepia.core.source.SourceId;
import dev.sepia.core.source.Sources;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import dev.sepia.core.supervision.Interventions;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Capsules")
public class CapsuleController {
    private final Capsules capsules;
    private final BoundInstalls installs;
    private final Sources sources;
    private final Interventions interventions;
    private final RunReplies runs;

    CapsuleController(
            Capsules capsules, BoundInstalls installs, Sources sources, Interventions interventions, RunReplies runs) {
        this.capsules = capsules;
        this.installs = installs;
        this.sources = sources;
        this.interventions = interventions;
        this.runs = runs;
    }

    record CapsuleReply(CapsuleView capsule) {}

    public record CapsuleList(
            List<CapsuleView> capsules, @Nullable String nextCursor) {}

    /** @param run the destroy plan, if the Capsule has resources */
    record Removal(CapsuleView capsule, @Nullable RunView run) {}

    @GetMapping("/workspaces/{workspaceId}/capsules")
    @Operation(summary = "List Capsules")
    public CapsuleList listCapsules(
            Caller caller,
            @PathVariable WorkspaceId workspaceId,
            @RequestParam(required = false) @Nullable String name,
            @RequestParam(required = false) @Nullable SourceId sourceId,
            @RequestParam(defaultValue = "false") boolean includeDestroyed,
            PageRequest request) {
        Page<Capsule> page = sourceId == null
                ? capsules.list(caller, workspaceId, name, includeDestroyed, request)
                : capsules.listFrom(caller, workspaceId, sourceId, name, includeDestroyed, request);
        return new CapsuleList(views(page.items()), page.nextCursor());
    }

    @PostMapping("/workspaces/{workspaceId}/capsules")
    @Operation(summary = "Create a Capsule without planning it, to give it credentials or state first")
    ResponseEntity<CapsuleReply> createCapsule(
            Caller caller, Creation creation, @PathVariable WorkspaceId workspaceId, @RequestBody InstallBody body) {
        CapsuleId id = creation.once(
                body,
                CapsuleId::new,
                () -> installs.prepare(caller, workspaceId, body.toRequest(), body.credentials())
                        .id());
        return creation.reply(getCapsule(caller, id));
    }

    @GetMapping("/capsules/{id}")
    @Operation(summary = "Read a Capsule")
    CapsuleReply getCapsule(Caller caller, @PathVariable CapsuleId id) {
        return new CapsuleReply(views(List.of(capsules.get(caller, id))).getFirst());
    }

    @DeleteMapping("/capsules/{id}")
    @Operation(summary = "Drop a Capsule that has no state (200), or plan its destruction (202)")
    ResponseEntity<Removal> deleteCapsule(Caller caller, @PathVariable CapsuleId id, Wait wait)
            throws InterruptedException {
        Optional<Run> plan = interventions.remove(caller, id);
        RunView run =
                plan.isEmpty() ? null : runs.of(caller, plan.get().id(), wait).run();
        return ResponseEntity.status(run == null ? HttpStatus.OK : HttpStatus.ACCEPTED)
                .body(new Removal(getCapsule(caller, id).capsule(), run));
    }

    private List<CapsuleView> views(List<Capsule> found) {
        Map<SnapshotId, String> commits = sources.commitsOf(Capsule.snapshotsOf(found));
        return found.stream().map(capsule -> CapsuleView.of(capsule, commits)).toList();
    }
}
