package dev.sepia.core.account;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.Role;
import dev.sepia.core.access.WorkspaceId;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;
import org.springframework.data.relational.core.mapping.Table;

/**
 * A link that works once. Only the hash of its secret is kept.
 *
 * @param principalId whose link it is; absent for an invitation, which has a Workspace, a role and an address instead
 * @param closedAt when it was used or withdrawn
 */
@Table("one_time_link")
public record Link(
        @Id LinkId id,
        @JsonIgnore String hash,
        @JsonIgnore Purpose purpose,
        @Nullable PrincipalId principalId,
        @Nullable WorkspaceId workspaceId,
        @Nullable Role role,
        @Nullable String email,
        PrincipalId createdBy,
        Instant createdAt,
        Instant expiresAt,
        @Nullable Instant closedAt) {
    public enum Purpose {
        /** Joins a Workspace, with a new account if need be. */
        INVITATION(Duration.ofDays(7)),
        /** Sets how an existing Principal signs in: for the first owner, and for a lost password. */
        SETUP(Duration.ofDays(1)),
        /** Signs the operator of {@code sepia dev} in. */
        SIGN_IN(Duration.ofDays(1));

        final Duration life;

        Purpose(Duration life) {
            this.life = life;
        }
    }
}
