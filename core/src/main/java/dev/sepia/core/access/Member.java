package dev.sepia.core.access;

import org.jspecify.annotations.Nullable;

public record Member(
        WorkspaceId workspaceId,
        PrincipalId subject,
        String name,
        @Nullable String email,
        Role role) {
    /** An app learns an address only from the person whose it is, through the scope {@code email}. */
    Member shownTo(Caller caller) {
        return caller.isRuntime() ? new Member(workspaceId, subject, name, null, role) : this;
    }
}
