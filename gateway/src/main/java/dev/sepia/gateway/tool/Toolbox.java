package dev.sepia.gateway.tool;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.gateway.protocol.Ability;
import dev.sepia.gateway.server.ToolNames;
import dev.sepia.gateway.server.ToolServer;
import java.util.Set;

/** What one endpoint of the gateway offers to one caller, for the length of one request. */
public sealed interface Toolbox {
    Caller caller();

    WorkspaceId workspace();

    /** What the servers may ask of the client. */
    Set<Ability> abilities();

    /** The name under which this endpoint offers a server's tool. */
    String nameOf(ToolServer server, String tool);

    /** All the servers that the caller may use in a Workspace, with tools named {@code <server>__<tool>}. */
    record OfWorkspace(Caller caller, WorkspaceId workspace) implements Toolbox {
        public OfWorkspace {
            caller.require(Action.READ, workspace);
        }

        @Override
        public Set<Ability> abilities() {
            return Set.of();
        }

        @Override
        public String nameOf(ToolServer server, String tool) {
            return ToolNames.qualify(server.name(), tool);
        }
    }

    /** One server, with its tools' own names. */
    record OfServer(Caller caller, ToolServer server, Set<Ability> abilities) implements Toolbox {
        @Override
        public WorkspaceId workspace() {
            return server.workspace();
        }

        @Override
        public String nameOf(ToolServer same, String tool) {
            return tool;
        }
    }
}
