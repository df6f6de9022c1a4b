package dev.sepia.api.source;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.polling.SourceWatch;
import dev.sepia.core.polling.SourceWatches;
import dev.sepia.core.run.Failure;
import dev.sepia.core.run.RunStatus;
import dev.sepia.core.source.GitUrl;
import dev.sepia.core.source.Source;
import dev.sepia.core.source.SourceId;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** @param lastSync absent until the first */
record SourceView(
        SourceId id,
        WorkspaceId workspaceId,
        GitUrl url,
        boolean autoSync,
        boolean webhook,
        @Nullable SyncView lastSync,
        Instant createdAt) {

    /** A sync in the words of a Run. It has no id, because a Source keeps only its latest. */
    record SyncView(
            String type,
            WorkspaceId workspaceId,
            SourceId sourceId,
            RunStatus status,
            @Nullable String errorCode,
            @Nullable String errorMessage,
            @Nullable Instant startedAt,
            @Nullable Instant finishedAt) {

        static SyncView of(Source source, SourceWatch watch, RunStatus status) {
            Failure failure = status == RunStatus.FAILED ? watch.failure() : null;
            return new SyncView(
                    "source_sync",
                    source.workspaceId(),
                    source.id(),
                    status,
                    failure == null ? null : failure.code(),
                    failure == null ? null : failure.message(),
                    status == RunStatus.QUEUED ? null : watch.startedAt(),
                    status.isActive() ? null : watch.finishedAt());
        }
    }

    static SourceView of(SourceWatches.Watched watched) {
        Source source = watched.source();
        SourceWatch watch = watched.watch();
        return new SourceView(
                source.id(),
                source.workspaceId(),
                source.url(),
                watch.autoSync(),
                watch.webhook(),
                watch.status().map(status -> SyncView.of(source, watch, status)).orElse(null),
                source.createdAt());
    }
}
