package dev.sepia.core.polling;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.source.Source;
import dev.sepia.core.source.SourceId;
import dev.sepia.core.source.Sources;
import dev.sepia.core.storage.Notifications;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.time.Duration;
import java.util.Map;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** What people see of a Source's syncs, and ask of them. */
@Service
public class SourceWatches {
    private final WatchTable watches;
    private final Sources sources;
    private final Notifications notifications;
    private final Audit audit;

    SourceWatches(WatchTable watches, Sources sources, Notifications notifications, Audit audit) {
        this.watches = watches;
        this.sources = sources;
        this.notifications = notifications;
        this.audit = audit;
    }

    public record Watched(Source source, SourceWatch watch) {}

    /** Waits, for at most this long, until no sync is queued or running. */
    public Watched get(Caller caller, SourceId id, Duration wait) throws InterruptedException {
        Source source = sources.get(caller, id);
        return new Watched(source, notifications.readWhile(id, wait, () -> watches.get(id), SourceWatch::isSyncing));
    }

    public Page<Watched> list(Caller caller, WorkspaceId workspace, PageRequest request) {
        Page<Source> page = sources.list(caller, workspace, request);
        Map<SourceId, SourceWatch> found = watches.of(page.map(Source::id).items());
        return page.map(source -> new Watched(source, found.getOrDefault(source.id(), SourceWatch.UNTOUCHED)));
    }

    @Transactional
    public void setAutoSync(Caller caller, SourceId id, boolean on) {
        WorkspaceId workspace = sources.get(id).workspaceId();
        caller.require(Action.ADMINISTER, workspace);
        watches.setAutoSync(id, on);
        audit.record(workspace, caller.principalId(), "source.updated", id, Map.of("autoSync", on));
    }

    /** Requests that arrive before a sync begins share it. */
    public void requestSync(Caller caller, SourceId id) {
        caller.require(Action.PLAN, sources.get(id).workspaceId());
        watches.request(id);
    }
}
