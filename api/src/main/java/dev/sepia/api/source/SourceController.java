package dev.sepia.api.source;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.source.Snapshot;
import dev.sepia.core.source.Source;
import dev.sepia.core.source.SourceId;
import dev.sepia.core.source.Sources;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/sources")
@Tag(name = "Sources")
class SourceController {
    private final Sources sources;

    SourceController(Sources sources) {
        this.sources = sources;
    }

    record SourceReply(Source source) {}

    record SourceList(List<Source> sources, @Nullable String nextCursor) {}

    record SnapshotList(List<Snapshot> snapshots, @Nullable String nextCursor) {}

    @GetMapping
    @Operation(summary = "List the repositories that a Workspace has installed from")
    SourceList listSources(Caller caller, @RequestParam WorkspaceId workspaceId, PageRequest request) {
        Page<Source> page = sources.list(caller, workspaceId, request);
        return new SourceList(page.items(), page.nextCursor());
    }

    @GetMapping("/{id}")
    @Operation(summary = "Read a Source")
    SourceReply getSource(Caller caller, @PathVariable SourceId id) {
        return new SourceReply(sources.get(caller, id));
    }

    @GetMapping("/{id}/snapshots")
    @Operation(summary = "List the commits that were fetched, newest first")
    SnapshotList listSnapshots(Caller caller, @PathVariable SourceId id, PageRequest request) {
        Page<Snapshot> page = sources.snapshots(caller, id, request);
        return new SnapshotList(page.items(), page.nextCursor());
    }
}
