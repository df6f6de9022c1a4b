package dev.sepia.gateway.tool;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.gateway.server.ToolServer;

/** What one endpoint of the gateway offers to one caller, for the length of one request. */
public sealed interface Toolbox {
    Caller caller();

    WorkspaceId workspace();

    /** All the servers that the caller may use in a Workspace, with tools named {@code <server>__<tool>}. */
    record OfWorkspace(Caller caller, WorkspaceId workspace) implements Toolbox {}

    /** One server, with its tools' own names. */
    record OfServer(Caller caller, ToolServer server) implements Toolbox {
        @Override
        public WorkspaceId workspace() {
            return server.workspace();
        }
    }
}
