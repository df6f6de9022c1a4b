package dev.sepia.gateway.call;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.gateway.confirmation.ConfirmationId;
import dev.sepia.gateway.server.ToolServer;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The audit record of one call. It holds neither arguments nor results.
 *
 * @param rule the rule of the call policy that decided
 */
public record Call(
        CallId id,
        WorkspaceId workspaceId,
        PrincipalId principalId,
        String credentialId,
        @Nullable String serverId,
        @Nullable String server,
        @Nullable Long revision,
        ToolServer.@Nullable Declared declared,
        String tool,
        @Nullable String fingerprint,
        Instant startedAt,
        @Nullable Decision decision,
        @Nullable String rule,
        @Nullable ConfirmationId confirmationId,
        @Nullable PrincipalId confirmedBy,
        Outcome outcome,
        @Nullable Long durationMs) {}
