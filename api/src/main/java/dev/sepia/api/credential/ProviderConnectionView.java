package dev.sepia.api.credential;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sepia.api.credential.ProviderConnectionBody.RecipeChoice;
import dev.sepia.api.credential.ProviderConnectionBody.ScopeHints;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.credential.Material;
import dev.sepia.core.credential.ProviderConnection;
import dev.sepia.core.credential.ProviderConnectionId;
import dev.sepia.core.credential.Purpose;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

record ProviderConnectionView(
        ProviderConnectionId id,
        WorkspaceId workspaceId,
        String displayName,
        Purpose.Kind kind,
        @Nullable String provider,
        @Nullable RecipeChoice credentialRecipe,
        @Nullable ScopeHints scopeHints,
        @JsonUnwrapped Material.Contents contents,
        long revision,
        ProviderConnection.Status status,
        PrincipalId createdBy,
        Instant createdAt,
        Instant updatedAt) {

    static ProviderConnectionView of(ProviderConnection connection) {
        Purpose purpose = connection.purpose();
        ScopeHints scope = switch (purpose.kind()) {
            case PROVIDER -> null;
            case GIT_HTTPS, GIT_SSH -> new ScopeHints(purpose.scope(), null);
            case REGISTRY -> new ScopeHints(null, purpose.host());
        };
        return new ProviderConnectionView(
                connection.id(),
                connection.workspaceId(),
                connection.displayName(),
                purpose.kind(),
                purpose.provider(),
                purpose.recipe() == null ? null : new RecipeChoice(purpose.recipe(), null),
                scope,
                connection.contents(),
                connection.revision(),
                connection.status(),
                connection.createdBy(),
                connection.createdAt(),
                connection.updatedAt());
    }
}
