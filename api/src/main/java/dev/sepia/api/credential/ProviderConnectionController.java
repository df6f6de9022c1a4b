package dev.sepia.api.credential;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sepia.api.web.Creation;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.credential.CredentialRecipe;
import dev.sepia.core.credential.ProviderConnection;
import dev.sepia.core.credential.ProviderConnectionId;
import dev.sepia.core.credential.ProviderConnections;
import dev.sepia.core.json.Fields;
import dev.sepia.core.storage.PageRequest;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Credentials")
class ProviderConnectionController {
    private final ProviderConnections connections;

    ProviderConnectionController(ProviderConnections connections) {
        this.connections = connections;
    }

    record CredentialReply(ProviderConnectionView connection) {
        static CredentialReply of(ProviderConnection connection) {
            return new CredentialReply(ProviderConnectionView.of(connection));
        }
    }

    record CredentialList(
            List<ProviderConnectionView> connections,
            @Nullable String nextCursor) {}

    record ProviderConnectionList(
            List<ProviderConnectionView> providerConnections,
            @Nullable String nextCursor) {}

    record RecipeView(
            @JsonUnwrapped CredentialRecipe recipe, List<String> envNames, List<List<String>> requiredEnvGroups) {
        static RecipeView of(CredentialRecipe recipe) {
            return new RecipeView(
                    recipe,
                    recipe.envNames(),
                    recipe.authModes().values().stream()
                            .map(CredentialRecipe.AuthMode::required)
                            .filter(group -> !group.isEmpty())
                            .toList());
        }
    }

    record RecipeList(List<RecipeView> recipes) {}

    @PostMapping("/connections")
    @Operation(summary = "Store a credential for a provider, a Git URL prefix or a registry")
    ResponseEntity<CredentialReply> createCredential(
            Caller caller, Creation creation, @RequestBody ProviderConnectionBody body) {
        WorkspaceId workspace = Fields.required("workspaceId", body.workspaceId());
        ProviderConnectionId id = creation.once(
                body,
                ProviderConnectionId::new,
                () -> connections.create(caller, workspace, body.toRequest()).id());
        return creation.reply(getCredential(caller, id));
    }

    @GetMapping("/connections")
    @Operation(summary = "List stored credentials, without their values")
    CredentialList listCredentials(Caller caller, @RequestParam WorkspaceId workspaceId, PageRequest request) {
        var page = connections.list(caller, workspaceId, false, request).map(ProviderConnectionView::of);
        return new CredentialList(page.items(), page.nextCursor());
    }

    @GetMapping("/provider-connections")
    @Operation(summary = "List the credentials for providers, which are those that Capsules are bound to")
    ProviderConnectionList listProviderConnections(
            Caller caller, @RequestParam WorkspaceId workspaceId, PageRequest request) {
        var page = connections.list(caller, workspaceId, true, request).map(ProviderConnectionView::of);
        return new ProviderConnectionList(page.items(), page.nextCursor());
    }

    @GetMapping("/connections/{id}")
    @Operation(summary = "Read a stored credential, without its values")
    CredentialReply getCredential(Caller caller, @PathVariable ProviderConnectionId id) {
        return CredentialReply.of(connections.get(caller, id));
    }

    @PutMapping("/connections/{id}/values")
    @Operation(summary = "Replace all of a credential's values and files")
    CredentialReply replaceCredential(
            Caller caller, @PathVariable ProviderConnectionId id, @RequestBody MaterialBody body) {
        return CredentialReply.of(connections.replace(caller, id, body.toMaterial()));
    }

    @PostMapping("/connections/{id}/test")
    @Operation(summary = "Check that a credential can be unsealed and is complete; its server is not contacted")
    CredentialReply testCredential(Caller caller, @PathVariable ProviderConnectionId id) {
        return CredentialReply.of(connections.test(caller, id));
    }

    @PostMapping("/connections/{id}/revoke")
    @Operation(summary = "Delete a credential's values, and stop the plans that would use them")
    CredentialReply revokeCredential(Caller caller, @PathVariable ProviderConnectionId id) {
        return CredentialReply.of(connections.revoke(caller, id));
    }

    @GetMapping("/credential-recipes")
    @Operation(summary = "List the variables and files with which known providers sign in")
    RecipeList listRecipes() {
        return new RecipeList(CredentialRecipe.ALL.stream().map(RecipeView::of).toList());
    }
}
