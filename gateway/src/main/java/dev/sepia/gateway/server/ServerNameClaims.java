package dev.sepia.gateway.server;

import dev.sepia.core.access.WorkspaceId;
import java.util.Optional;

/** The record of which server has which name in a Workspace. The first claim wins, and holds for good. */
public interface ServerNameClaims {
    /** The claimant's name: the one that it has, else the one that it wants, else empty because another has that. */
    Optional<String> claim(Claimant claimant, String wanted);

    record Claimant(WorkspaceId workspace, String ownerName, String interfaceName) {}
}
