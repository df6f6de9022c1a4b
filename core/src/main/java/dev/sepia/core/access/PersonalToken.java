package dev.sepia.core.access;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;

/** A long-lived bearer credential. Only the hash of its secret is kept. */
public record PersonalToken(
        @Id PersonalTokenId id,
        PrincipalId principalId,
        String name,
        @JsonIgnore String hash,
        Scope scope,
        Instant createdAt,
        @Nullable Instant expiresAt,
        @Nullable Instant revokedAt) {
    PersonalToken revoke(Instant now) {
        return new PersonalToken(
                id, principalId, name, hash, scope, createdAt, expiresAt, requireNonNullElse(revokedAt, now));
    }
}
