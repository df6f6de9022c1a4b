package dev.sepia.core.access;

import dev.sepia.core.error.ErrorCode;
import java.util.Map;

/** An authenticated Principal, with its memberships as the ledger had them when the request arrived. */
public record Caller(
        PrincipalId principalId, boolean operator, Scope scope, Map<WorkspaceId, Role> roles, Credential credential) {
    /** A credential that is bound to a Workspace carries no role elsewhere, and none in the installation. */
    public Caller {
        WorkspaceId bound = credential.workspace();
        if (bound != null) {
            Role role = roles.get(bound);
            roles = role == null ? Map.of() : Map.of(bound, role);
            operator = false;
        }
    }

    /** For code that holds the ledger itself, and so presents no credential. */
    public Caller(PrincipalId principalId, boolean operator, Scope scope, Map<WorkspaceId, Role> roles) {
        this(principalId, operator, scope, roles, Credential.LEDGER);
    }

    /** The {@code sub} by which the credential's holder knows the person: pairwise for a Capsule, else the Principal's id. */
    public PrincipalId subject() {
        Credential.CapsuleClient client = credential.client();
        return client == null ? principalId : client.subject();
    }

    /** Whether the bindings of the person and of the person's role count, beside those of {@link #subject()}. */
    public boolean usesPersonalBindings() {
        Credential.CapsuleClient client = credential.client();
        return client == null || client.firstParty();
    }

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

    /** For what belongs to the person and to no Workspace, such as their tokens. */
    public void requireUnbound() {
        if (credential.workspace() != null) {
            throw ErrorCode.FORBIDDEN.exception("This needs a personal token. Yours is an app's, for one Workspace.");
        }
    }

    /** Whether this is an app with a delegated token, which may use Interfaces but neither inspect nor change them. */
    boolean isRuntime() {
        return credential.kind() == Credential.Kind.DELEGATED_TOKEN && credential.workspace() != null;
    }

    /** For reading Interfaces and bindings whole, as opposed to what the caller may use of them. */
    public void requireControlView() {
        if (isRuntime()) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "An app's token sees only what it may use. List or read with the parameter permission.");
        }
    }

    public void requireToChangeInterfaces(WorkspaceId workspace) {
        require(Action.ADMINISTER, workspace);
        if (isRuntime()) {
            throw ErrorCode.FORBIDDEN.exception(
                    "An app's token cannot change Interfaces, their bindings or their policies.");
        }
    }

    public void requireScope(Scope needed) {
        if (!scope.includes(needed)) {
            throw ErrorCode.FORBIDDEN.exception("This needs a token with the scope %s, and yours has %s."
                    .formatted(needed.wireName(), scope.wireName()));
        }
    }
}
