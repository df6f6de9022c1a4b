package dev.sepia.core.formhost;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.sepia.core.access.WorkspaceId;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;
import org.springframework.data.relational.core.mapping.Table;

/** Lets a host report the Resources of one kind in one Workspace. It is no Principal, so it opens no other route. */
@Table("form_host_token")
public record HostToken(
        @Id HostTokenId id,
        WorkspaceId workspaceId,
        String kind,
        String name,
        @JsonIgnore String hash,
        Instant createdAt,
        @Nullable Instant revokedAt) {

    HostToken revoke() {
        return new HostToken(
                id, workspaceId, kind, name, hash, createdAt, requireNonNullElse(revokedAt, Instant.now()));
    }
}
