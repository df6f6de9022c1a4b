package dev.sepia.core.access;

import java.util.Map;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** The way in for whoever holds the database and the keyset. No route leads here. */
@Service
public class Bootstrap {
    private final PrincipalRepository principals;
    private final WorkspaceRepository existingWorkspaces;
    private final Workspaces workspaces;
    private final MemberTable members;
    private final PersonalTokens tokens;

    Bootstrap(
            PrincipalRepository principals,
            WorkspaceRepository existingWorkspaces,
            Workspaces workspaces,
            MemberTable members,
            PersonalTokens tokens) {
        this.principals = principals;
        this.existingWorkspaces = existingWorkspaces;
        this.workspaces = workspaces;
        this.members = members;
        this.tokens = tokens;
    }

    public record Login(WorkspaceId workspace, PrincipalId principal, String token) {
        @Override
        public String toString() {
            return principal + " in " + workspace;
        }
    }

    /** Creates the first operator and the Workspace where they are missing, and issues a new token each time. */
    @Transactional
    public Login operatorOwning(String handle) {
        Principal operator =
                principals.findFirstOperator().orElseGet(() -> principals.insert(Principal.create("operator", true)));
        var caller = new Caller(operator.id(), true, Scope.ADMIN, Map.of());
        Workspace workspace = existingWorkspaces
                .findByHandle(Workspace.parseHandle(handle))
                .orElseGet(() -> workspaces.create(caller, handle, null));
        members.put(workspace.id(), operator.id(), Role.OWNER);
        String token = tokens.issue(caller, operator.id(), "bootstrap", Scope.ADMIN, null)
                .secret();
        return new Login(workspace.id(), operator.id(), token);
    }
}
