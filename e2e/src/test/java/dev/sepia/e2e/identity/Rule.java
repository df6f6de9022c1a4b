package dev.sepia.e2e.identity;

import dev.sepia.core.access.Role;
import dev.sepia.core.access.Scope;
import dev.sepia.e2e.identity.Visitor.Kind;
import java.util.Set;

/** Who gets past a route's guard. It restates docs/accounts.md, and asks none of Sepia's code. */
enum Rule {
    ANYONE,
    SIGNED_IN,
    /** What is the person's own, and so closed to apps. */
    PERSONAL,
    PERSONAL_ADMIN,
    /** A record of the owner's own. */
    HOLDER,
    OPERATOR,
    READ,
    /** Reading that is closed to apps. */
    INSPECT,
    /** Reading what someone else did. */
    OVERSEE,
    /** Changing what is one's own in the Workspace. */
    WRITE,
    PLAN,
    ADMINISTER,
    /** Administering that is closed to apps. */
    GRANT,
    MANAGE,
    OWN,
    GATEWAY,
    CONTROL,
    USERINFO,
    FORM_HOST,
    /** No credential of Sepia's opens it. */
    SIGNATURE;

    private static final Set<Integer> PASSES = Set.of();
    private static final Set<Integer> UNAUTHENTICATED = Set.of(401);
    private static final Set<Integer> HIDDEN = Set.of(404);
    private static final Set<Integer> FORBIDDEN = Set.of(403, 404);
    private static final Set<Integer> ONLY_WITH_A_PERMISSION = Set.of(400, 404);

    boolean agreesWith(Visitor visitor, int status) {
        Set<Integer> refusals = refusals(visitor);
        return refusals.isEmpty()
                ? status < 500 && !Set.of(401, 403, 404, 405).contains(status)
                : refusals.contains(status);
    }

    private Set<Integer> refusals(Visitor visitor) {
        if (!takes(visitor.kind())) {
            return UNAUTHENTICATED;
        }
        boolean app = visitor.kind() == Kind.APP;
        return switch (this) {
            case ANYONE, SIGNED_IN, CONTROL, USERINFO, FORM_HOST, SIGNATURE -> PASSES;
            case PERSONAL -> onlyIf(!app);
            case PERSONAL_ADMIN -> onlyIf(visitor.has(Scope.ADMIN));
            case HOLDER -> onlyIf(visitor.has(Role.OWNER) && visitor.has(Scope.ADMIN));
            case OPERATOR -> onlyIf(visitor.operator() && visitor.has(Scope.ADMIN));
            case READ, GATEWAY -> member(visitor, Role.VIEWER, Scope.READ);
            case INSPECT -> app ? ONLY_WITH_A_PERMISSION : member(visitor, Role.VIEWER, Scope.READ);
            case OVERSEE -> member(visitor, Role.ADMIN, Scope.READ);
            case WRITE -> member(visitor, Role.VIEWER, Scope.WRITE);
            case PLAN -> member(visitor, Role.MEMBER, Scope.WRITE);
            case ADMINISTER -> member(visitor, Role.ADMIN, Scope.WRITE);
            case GRANT -> app ? FORBIDDEN : member(visitor, Role.ADMIN, Scope.WRITE);
            case MANAGE -> member(visitor, Role.ADMIN, Scope.ADMIN);
            case OWN -> member(visitor, Role.OWNER, Scope.ADMIN);
        };
    }

    private boolean takes(Kind kind) {
        return switch (this) {
            case ANYONE -> true;
            case SIGNATURE -> false;
            case CONTROL -> kind == Kind.INTERFACE;
            case FORM_HOST -> kind == Kind.FORM_HOST;
            case USERINFO -> kind == Kind.APP || kind == Kind.INTERFACE;
            case GATEWAY -> kind == Kind.PERSONAL || kind == Kind.APP || kind == Kind.GATEWAY;
            default -> kind == Kind.PERSONAL || kind == Kind.APP;
        };
    }

    private static Set<Integer> member(Visitor visitor, Role role, Scope scope) {
        return visitor.role() == null ? HIDDEN : onlyIf(visitor.has(role) && visitor.has(scope));
    }

    private static Set<Integer> onlyIf(boolean allowed) {
        return allowed ? PASSES : FORBIDDEN;
    }
}
