package dev.sepia.core.audit;

import dev.sepia.core.storage.Identifier;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

public record AuditEvent(
        AuditEventId id,
        @Nullable String workspaceId,
        @Nullable String actorId,
        String action,
        String targetId,
        JsonNode details,
        Instant createdAt) {
    public record AuditEventId(String value) implements Identifier {}
}
