package dev.sepia.api.credential;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.credential.ProviderConnections;
import dev.sepia.core.credential.Purpose;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.source.GitUrl;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The body that creates a connection. Without {@code kind}, the scope tells it. */
record ProviderConnectionBody(
        @Nullable WorkspaceId workspaceId,
        @Nullable String displayName,
        Purpose.@Nullable Kind kind,
        @Nullable String provider,
        @Nullable RecipeChoice credentialRecipe,
        @Nullable ScopeHints scopeHints,
        @Nullable Map<String, String> values,
        @Nullable List<MaterialBody.FilePart> files,
        @Nullable List<String> notSecret) {

    record RecipeChoice(@Nullable String id, @Nullable String authMode) {}

    record ScopeHints(@Nullable GitUrl urlPrefix, @Nullable String host) {}

    ProviderConnections.Request toRequest() {
        Purpose purpose = purpose();
        if ((kind != null && kind != purpose.kind())
                || (purpose.kind() != Purpose.Kind.PROVIDER && (provider != null || credentialRecipe != null))) {
            throw contradiction();
        }
        return new ProviderConnections.Request(
                displayName,
                purpose,
                credentialRecipe == null ? null : credentialRecipe.authMode(),
                new MaterialBody(values, files, notSecret).toMaterial());
    }

    @Override
    public String toString() {
        return "ProviderConnectionBody";
    }

    private Purpose purpose() {
        ScopeHints scope = requireNonNullElse(scopeHints, new ScopeHints(null, null));
        if (scope.urlPrefix() != null && scope.host() != null) {
            throw contradiction();
        }
        if (scope.urlPrefix() != null) {
            return Purpose.ofGit(scope.urlPrefix());
        }
        return scope.host() != null
                ? Purpose.ofRegistry(scope.host())
                : Purpose.ofProvider(provider, credentialRecipe == null ? null : credentialRecipe.id());
    }

    private static SepiaException contradiction() {
        return ErrorCode.INVALID_ARGUMENT.exception(
                "The fields do not fit one kind. git_https and git_ssh need a scopeHints.urlPrefix of that protocol,"
                        + " registry needs scopeHints.host, and only the kind provider takes provider and credentialRecipe.");
    }
}
