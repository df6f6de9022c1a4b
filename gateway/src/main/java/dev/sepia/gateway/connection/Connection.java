package dev.sepia.gateway.connection;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.Role;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.gateway.connection.oauth.OAuthClient;
import java.net.URI;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An external MCP server of a Workspace, as one person reads it.
 *
 * @param prefix what its tools' names start with
 * @param role the least that a member needs to use it
 * @param revision moves with each change to the server's URL or credentials
 * @param signIn the reader's own
 */
public record Connection(
        ConnectionId id,
        WorkspaceId workspaceId,
        String name,
        String prefix,
        Role role,
        URI url,
        @Nullable String headerName,
        @Nullable OAuthClient oauth,
        PrincipalId createdBy,
        Instant createdAt,
        long revision,
        @Nullable SignIn signIn) {
    @JsonProperty
    public AuthenticationKind authentication() {
        if (oauth != null) {
            return AuthenticationKind.OAUTH;
        }
        return headerName == null ? AuthenticationKind.NONE : AuthenticationKind.HEADER;
    }

    /** A Capsule that acts for a person gets none of the person's Connections, unless it is first-party. */
    public boolean mayBeUsedBy(Caller caller) {
        return caller.may(Action.READ, workspaceId)
                && caller.usesPersonalBindings()
                && caller.roles().getOrDefault(workspaceId, Role.VIEWER).includes(role);
    }

    /** The page on which a person signs in. */
    public String signInPath() {
        return "/connections/" + id + "/sign-in";
    }

    /** For the caller's own sign-in. */
    OAuthClient clientFor(Caller caller) {
        if (!mayBeUsedBy(caller)) {
            throw ErrorCode.FORBIDDEN.exception("Using %s needs the role %s.".formatted(name, role.wireName()));
        }
        if (oauth == null) {
            throw ErrorCode.FAILED_PRECONDITION.exception(name + " does not use OAuth, so nobody signs in to it.");
        }
        return oauth;
    }

    /** A person has consented to one client at one URL, and to no other. */
    boolean keepsSignInsWith(Target next) {
        OAuthClient nextClient = next.oauth();
        return url.equals(next.url()) && oauth != null && nextClient != null && nextClient.sharesTokensWith(oauth);
    }
}
