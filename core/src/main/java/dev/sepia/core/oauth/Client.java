package dev.sepia.core.oauth;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.sepia.core.access.Secrets;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.json.WireEnum;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;
import org.springframework.data.relational.core.mapping.Table;

/**
 * An application that people can let act for them.
 *
 * @param secretHash absent for a public client
 * @param used whether anyone has ever approved it
 */
@Table("oauth_client")
public record Client(
        @Id ClientId id,
        Kind kind,
        String name,
        List<String> redirectUris,
        List<String> scopes,
        @JsonIgnore @Nullable String secretHash,
        @Nullable WorkspaceId workspaceId,
        @Nullable CapsuleId capsuleId,
        boolean firstParty,
        @JsonIgnore boolean used,
        Instant createdAt) {
    public enum Kind implements WireEnum {
        /** The {@code sepia} command. */
        COMMAND,
        /** Registered by an operator. */
        REGISTERED,
        CAPSULE,
        /** Described by itself, through dynamic registration or a metadata document. It reaches the gateway alone. */
        SELF_DESCRIBED
    }

    static Client of(
            ClientId id,
            Kind kind,
            String name,
            List<String> redirectUris,
            List<String> scopes,
            @Nullable String secret) {
        String secretHash = secret == null ? null : Secrets.hash(secret);
        return new Client(id, kind, name, redirectUris, scopes, secretHash, null, null, false, false, Instant.now());
    }

    /** Whether an operator or a reviewed install stands behind its name and its redirect URIs. */
    public boolean vouchedFor() {
        return kind == Kind.REGISTERED || kind == Kind.CAPSULE;
    }
}
