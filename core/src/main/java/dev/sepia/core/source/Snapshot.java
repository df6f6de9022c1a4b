package dev.sepia.core.source;

import java.time.Instant;
import org.springframework.data.annotation.Id;

/** A Source's files at one commit. The archive is in the vault, so any worker can plan it without the remote. */
public record Snapshot(
        @Id SnapshotId id, SourceId sourceId, String resolvedCommit, String archiveDigest, Instant createdAt) {}
