package dev.sepia.core.credential;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.json.WireEnum;
import dev.sepia.core.sealing.SealedName;
import java.time.Instant;
import org.springframework.data.annotation.Id;

/**
 * A stored credential, without its values.
 *
 * @param revision moves when the values are replaced or revoked
 */
public record ProviderConnection(
        @Id ProviderConnectionId id,
        WorkspaceId workspaceId,
        String displayName,
        Purpose purpose,
        Material.Contents contents,
        long revision,
        Status status,
        PrincipalId createdBy,
        Instant createdAt,
        Instant updatedAt) {

    /** Runs use a connection whether or not it has been tested. */
    public enum Status implements WireEnum {
        PENDING,
        VERIFIED,
        REVOKED
    }

    boolean isRevoked() {
        return status == Status.REVOKED;
    }

    void requireLive(String remedy) {
        if (isRevoked()) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "connection_revoked", "The credential %s (%s) is revoked. %s".formatted(displayName, id, remedy));
        }
    }

    ProviderConnection holding(Material material) {
        return become(material.contents(), revision + 1, Status.PENDING);
    }

    ProviderConnection verify() {
        return become(contents, revision, Status.VERIFIED);
    }

    ProviderConnection revoke() {
        return become(contents, revision + 1, Status.REVOKED);
    }

    SealedName sealedName() {
        return SealedName.of("provider-connection", id);
    }

    private ProviderConnection become(Material.Contents held, long nextRevision, Status next) {
        return new ProviderConnection(
                id, workspaceId, displayName, purpose, held, nextRevision, next, createdBy, createdAt, Instant.now());
    }
}
