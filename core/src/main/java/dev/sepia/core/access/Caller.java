package dev.sepia.core.access;

import dev.sepia.core.error.ErrorCode;
import java.util.Map;

/** An authenticated Principal, with its memberships as the ledger had them when the request arrived. */
public record Caller(PrincipalId principalId, boolean operator, Scope scope, Map<WorkspaceId, Role> roles) {
    public boolean may(Action action, WorkspaceId workspace) {
        Role role = roles.get(workspace);
        return role != null && role.includes(action.role) && scope.includes(action.scope);
    }

    /** To someone who is not a member, a Workspace and all that it holds do not exist. */
    public void require(Action action, WorkspaceId workspace) {
        Role role = roles.get(workspace);
        if (role == null) {
            throw ErrorCode.NOT_FOUND.exception("Not found in any Workspace that you are a member of.");
        }
        if (!role.includes(action.role)) {
            throw ErrorCode.FORBIDDEN.exception("This needs the role %s in the Workspace, and yours is %s."
                    .formatted(action.role.wireName(), role.wireName()));
        }
        requireScope(action.scope);
    }

    public void requireOperator(String purpose) {
        if (!operator) {
            throw ErrorCode.FORBIDDEN.exception("Only an operator of this installation may " + purpose + ".");
        }
        requireScope(Scope.ADMIN);
    }

    public void requireScope(Scope needed) {
        if (!scope.includes(needed)) {
            throw ErrorCode.FORBIDDEN.exception("This needs a token with the scope %s, and yours has %s."
                    .formatted(needed.wireName(), scope.wireName()));
        }
    }
}
