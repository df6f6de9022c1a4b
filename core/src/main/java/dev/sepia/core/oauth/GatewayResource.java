package dev.sepia.core.oauth;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.interfaces.InterfaceStore;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of the gateway's MCP endpoints, as the {@code resource} (RFC 8707) that a token is issued for. */
public record GatewayResource(String path) {
    private static final String WORKSPACES = "/mcp/workspaces/";
    private static final Pattern PATH = Pattern.compile("(/mcp/(?:workspaces|interfaces)/\\w{1,64})/?");

    static GatewayResource of(WorkspaceId workspace) {
        return new GatewayResource(WORKSPACES + workspace);
    }

    public static Optional<GatewayResource> at(String path) {
        Matcher matcher = PATH.matcher(path);
        return matcher.matches() ? Optional.of(new GatewayResource(matcher.group(1))) : Optional.empty();
    }

    Optional<WorkspaceId> workspace(InterfaceStore interfaces) {
        String id = path.substring(path.lastIndexOf('/') + 1);
        return path.startsWith(WORKSPACES)
                ? Optional.of(new WorkspaceId(id))
                : interfaces.find(new InterfaceId(id)).map(Interface::workspaceId);
    }
}
