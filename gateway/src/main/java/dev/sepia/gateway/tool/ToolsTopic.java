package dev.sepia.gateway.tool;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.storage.Identifier;

/** Notified when a Workspace's tools may have changed. The ledger notifies it for every Interface and binding. */
public record ToolsTopic(WorkspaceId workspace) implements Identifier {
    @Override
    public String value() {
        return "tools/" + workspace.value();
    }
}
