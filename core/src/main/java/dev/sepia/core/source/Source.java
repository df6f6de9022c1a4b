package dev.sepia.core.source;

import dev.sepia.core.access.WorkspaceId;
import java.time.Instant;
import org.springframework.data.annotation.Id;

public record Source(@Id SourceId id, WorkspaceId workspaceId, GitUrl url, Instant createdAt) {}
