package dev.sepia.core.access;

/** What a service asks of its caller in a Workspace. Both the member's role and the token's scope must reach it. */
public enum Action {
    /** Read records, and use the Interfaces that one is bound to. */
    READ(Role.VIEWER, Scope.READ),
    PLAN(Role.MEMBER, Scope.WRITE),
    /** Approve, apply, grant, and manage credentials. */
    ADMINISTER(Role.ADMIN, Scope.WRITE),
    MANAGE_MEMBERS(Role.ADMIN, Scope.ADMIN),
    /** Manage owners, and read raw state. */
    OWN(Role.OWNER, Scope.ADMIN);

    final Role role;
    final Scope scope;

    Action(Role role, Scope scope) {
        this.role = role;
        this.scope = scope;
    }

    /** What it takes to give or take this role. */
    public static Action managing(Role role) {
        return role == Role.OWNER ? OWN : MANAGE_MEMBERS;
    }
}
