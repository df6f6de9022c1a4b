package dev.sepia.core.interfaces;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import java.util.List;
import java.util.Optional;

/**
 * What a caller may use at this moment. Each call reads the ledger, so a revocation that has returned is never missed.
 * The caller's own binding is preferred to one of a role.
 */
public interface AuthorisedInterfaces {
    /** All of them, oldest first. Throws {@code not_found} unless the caller is a member of the Workspace. */
    List<AuthorisedInterface> list(Caller caller, WorkspaceId workspace, String type, String permission);

    Optional<AuthorisedInterface> find(Caller caller, InterfaceId id, String type, String permission);
}
