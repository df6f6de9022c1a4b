package dev.sepia.core.oauth;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.Scope;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.storage.StoredAsJson;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;
import org.springframework.data.relational.core.mapping.Table;

/**
 * What one person lets one client do. Every token that descends from one sign-in belongs to one grant.
 *
 * @param resource the one gateway path at which its tokens work; absent when they are for the API
 * @param approvedAt absent while the person has not answered
 */
@Table("oauth_grant")
public record Grant(
        @Id GrantId id,
        ClientId clientId,
        PrincipalId principalId,
        @Nullable WorkspaceId workspaceId,
        @Nullable String resource,
        List<String> scopes,
        Request request,
        @Nullable Instant approvedAt,
        Instant expiresAt) {
    /** The parts of the authorization request that the protocol needs again later. */
    public record Request(
            @Nullable String redirectUri,
            @Nullable String state,
            String codeChallenge,
            @Nullable String nonce) implements StoredAsJson {}

    /** Whether the person has yet to choose the Workspace. */
    public boolean lacksWorkspace() {
        return workspaceId == null
                && Scopes.inApi(scopes).filter(scope -> scope != Scope.ADMIN).isPresent();
    }

    Grant approve(@Nullable WorkspaceId workspace) {
        String path = resource == null && workspace != null && scopes.contains(Scopes.MCP_INVOKE)
                ? GatewayResource.of(workspace).path()
                : resource;
        return new Grant(id, clientId, principalId, workspace, path, scopes, request, Instant.now(), expiresAt);
    }
}
