package dev.sepia.gateway.server;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.interfaces.BindingId;
import dev.sepia.core.interfaces.InterfaceId;
import java.net.URI;

/** A server that one Principal may use, at the revision and through the binding that allow it. */
public record ToolServer(
        String name,
        WorkspaceId workspace,
        InterfaceId interfaceId,
        long revision,
        URI endpoint,
        PrincipalId principal,
        BindingId bindingId) {}
