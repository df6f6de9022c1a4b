package dev.sepia.gateway.tool;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.Role;
import dev.sepia.core.access.WorkspaceId;
import org.jspecify.annotations.Nullable;

/** Whose calls and confirmations a caller may see: an admin everyone's, and a third party's Capsule nobody's. */
public record Oversight(Caller caller, WorkspaceId workspace) {
    public boolean covers(PrincipalId principal) {
        return caller.may(Action.READ, workspace)
                && caller.usesPersonalBindings()
                && (isAdmin() || caller.principalId().equals(principal));
    }

    /** For a list: the only Principal to show, or null for all. */
    public @Nullable String onlyPrincipal() {
        caller.require(Action.READ, workspace);
        return caller.usesPersonalBindings()
                ? (isAdmin() ? null : caller.principalId().value())
                : "";
    }

    private boolean isAdmin() {
        return caller.roles().getOrDefault(workspace, Role.VIEWER).includes(Role.ADMIN);
    }
}
