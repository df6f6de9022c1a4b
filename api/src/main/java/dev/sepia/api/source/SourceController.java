package dev.sepia.api.source;

import static java.util.Objects.requireNonNull;

import dev.sepia.api.web.Wait;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.json.Fields;
import dev.sepia.core.polling.SourceWatches;
import dev.sepia.core.source.Snapshot;
import dev.sepia.core.source.SourceId;
import dev.sepia.core.source.Sources;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/sources")
@Tag(name = "Sources")
class SourceController {
    private final Sources sources;
    private final SourceWatches watches;
    private final SyncStarter starter;

    SourceController(Sources sources, SourceWatches watches, SyncStarter starter) {
        this.sources = sources;
        this.watches = watches;
        this.starter = starter;
    }

    record SourcePatch(@Nullable Boolean autoSync) {}

    record SourceReply(SourceView source) {}

    record SourceList(List<SourceView> sources, @Nullable String nextCursor) {}

    record SyncReply(SourceView.SyncView run) {}

    record SnapshotList(List<Snapshot> snapshots, @Nullable String nextCursor) {}

    @GetMapping
    @Operation(summary = "List the repositories that a Workspace has installed from")
    SourceList listSources(Caller caller, @RequestParam WorkspaceId workspaceId, PageRequest request) {
        Page<SourceView> page = watches.list(caller, workspaceId, request).map(SourceView::of);
        return new SourceList(page.items(), page.nextCursor());
    }

    @GetMapping("/{id}")
    @Operation(summary = "Read a Source")
    SourceReply getSource(Caller caller, @PathVariable SourceId id, Wait wait) throws InterruptedException {
        return new SourceReply(SourceView.of(watches.get(caller, id, wait.time())));
    }

    @PatchMapping("/{id}")
    @Operation(summary = "Turn a Source's polling on or off (admin)")
    SourceReply patchSource(Caller caller, @PathVariable SourceId id, @RequestBody SourcePatch body)
            throws InterruptedException {
        watches.setAutoSync(caller, id, Fields.required("autoSync", body.autoSync()));
        return getSource(caller, id, Wait.NONE);
    }

    @PostMapping("/{id}/sync")
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Mark the Capsules whose ref has moved as stale")
    SyncReply syncSource(Caller caller, @PathVariable SourceId id, Wait wait) throws InterruptedException {
        watches.requestSync(caller, id);
        starter.start(id);
        return new SyncReply(requireNonNull(getSource(caller, id, wait).source().lastSync()));
    }

    @GetMapping("/{id}/snapshots")
    @Operation(summary = "List the commits that were fetched, newest first")
    SnapshotList listSnapshots(Caller caller, @PathVariable SourceId id, PageRequest request) {
        Page<Snapshot> page = sources.snapshots(caller, id, request);
        return new SnapshotList(page.items(), page.nextCursor());
    }
}
