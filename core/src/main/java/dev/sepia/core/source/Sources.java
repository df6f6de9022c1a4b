package dev.sepia.core.source;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.installation.InstallationMode;
import dev.sepia.core.sealing.SealedName;
import dev.sepia.core.sealing.Vault;
import dev.sepia.core.storage.Digests;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
public class Sources {
    private final SourceRepository sources;
    private final SnapshotRepository snapshots;
    private final Vault vault;
    private final InstallationMode mode;

    Sources(SourceRepository sources, SnapshotRepository snapshots, Vault vault, InstallationMode mode) {
        this.sources = sources;
        this.snapshots = snapshots;
        this.vault = vault;
        this.mode = mode;
    }

    /** A Workspace has one Source for each URL. */
    public Source register(Caller caller, WorkspaceId workspace, GitUrl url) {
        caller.require(Action.PLAN, workspace);
        url.requireAllowedIn(mode);
        return sources.findOrInsert(SourceId.next(), workspace, url);
    }

    public Source get(Caller caller, SourceId id) {
        Source source = get(id);
        caller.require(Action.READ, source.workspaceId());
        return source;
    }

    public Page<Source> list(Caller caller, WorkspaceId workspace, PageRequest page) {
        caller.require(Action.READ, workspace);
        return page.of(sources.list(workspace, page.after(), page.rows()), Source::id);
    }

    public Page<Snapshot> snapshots(Caller caller, SourceId id, PageRequest page) {
        return page.of(snapshots.list(get(caller, id).id(), page.before(), page.rows()), Snapshot::id);
    }

    public Source get(SourceId id) {
        return sources.findById(id).orElseThrow(() -> ErrorCode.NOT_FOUND.exception("There is no Source " + id + "."));
    }

    public Map<SnapshotId, String> commitsOf(List<SnapshotId> ids) {
        return ids.isEmpty()
                ? Map.of()
                : snapshots.findByIdIn(ids).stream().collect(Collectors.toMap(Snapshot::id, Snapshot::resolvedCommit));
    }

    /** Stores a commit once, however many Runs use it. */
    @Transactional
    public Snapshot recordSnapshot(SourceId source, String commit, Path archive) {
        SnapshotId id = SnapshotId.next();
        Snapshot snapshot = snapshots.findOrInsert(id, source, commit, Digests.of(archive));
        if (snapshot.id().equals(id)) {
            vault.putFile(archiveOf(id), archive);
        }
        return snapshot;
    }

    public InputStream archive(SnapshotId id) {
        return vault.stream(archiveOf(id));
    }

    private static SealedName archiveOf(SnapshotId id) {
        return SealedName.of("archive", id);
    }
}
