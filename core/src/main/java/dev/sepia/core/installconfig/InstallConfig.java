package dev.sepia.core.installconfig;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.capsule.InstallConfigId;
import java.time.Instant;
import org.springframework.data.annotation.Id;

/**
 * A Capsule's settings.
 *
 * @param variablesRevision counts changes to the sealed variables; a digest would give a short secret away
 */
public record InstallConfig(
        @Id InstallConfigId id,
        WorkspaceId workspaceId,
        InstallSettings settings,
        long variablesRevision,
        Instant updatedAt) {
    InstallConfig with(InstallSettings next, boolean variablesChanged) {
        return new InstallConfig(id, workspaceId, next, variablesRevision + (variablesChanged ? 1 : 0), Instant.now());
    }
}
