package dev.sepia.e2e.identity;

import dev.sepia.core.access.Role;
import dev.sepia.core.access.Scope;
import dev.sepia.e2e.stack.Api;
import java.util.function.Supplier;

/**
 * Someone with one credential.
 *
 * @param role what the credential is worth in the Workspace under test; null for nothing
 */
record Visitor(String name, Kind kind, Role role, Scope scope, boolean operator, Supplier<Api> api) {
    enum Kind {
        /** No credential, or one that has ended. */
        NONE,
        PERSONAL,
        APP,
        GATEWAY,
        INTERFACE,
        FORM_HOST,
        COOKIE
    }

    boolean has(Role needed) {
        return role != null && role.compareTo(needed) >= 0;
    }

    boolean has(Scope needed) {
        return scope.compareTo(needed) >= 0;
    }

    @Override
    public String toString() {
        return name + "/" + kind + "/" + scope;
    }
}
