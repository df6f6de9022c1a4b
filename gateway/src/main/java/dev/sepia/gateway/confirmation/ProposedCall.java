package dev.sepia.gateway.confirmation;

import dev.sepia.core.access.WorkspaceId;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A call that needs a person's consent.
 *
 * @param serverId the id of the Interface or Connection
 * @param server the name that people know the server by
 * @param fingerprint of the tool's definition; absent when a server asks on its own behalf
 */
public record ProposedCall(
        WorkspaceId workspace,
        String serverId,
        String server,
        String tool,
        @Nullable String fingerprint,
        JsonNode arguments) {}
