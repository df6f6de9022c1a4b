package dev.sepia.api.connection;

import dev.sepia.api.web.Creation;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Role;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.json.Fields;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import dev.sepia.gateway.connection.AuthenticationKind;
import dev.sepia.gateway.connection.Connection;
import dev.sepia.gateway.connection.ConnectionChecks;
import dev.sepia.gateway.connection.ConnectionId;
import dev.sepia.gateway.connection.ConnectionSignIns;
import dev.sepia.gateway.connection.Connections;
import dev.sepia.gateway.connection.ServerSettings;
import dev.sepia.gateway.connection.StoredHeader;
import dev.sepia.gateway.connection.Target;
import dev.sepia.gateway.connection.Targets;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Connections")
class ConnectionController {
    private final Connections connections;
    private final Targets targets;
    private final ConnectionChecks checks;
    private final ConnectionSignIns signIns;

    ConnectionController(Connections connections, Targets targets, ConnectionChecks checks, ConnectionSignIns signIns) {
        this.connections = connections;
        this.targets = targets;
        this.checks = checks;
        this.signIns = signIns;
    }

    record NewMcpConnection(
            @Nullable String name,
            @Nullable Role role,
            @Nullable String url,
            @Nullable AuthenticationKind authentication,
            @Nullable StoredHeader header,
            ServerSettings.@Nullable GivenClient client,
            boolean register) {}

    record McpConnectionRole(@Nullable Role role) {}

    record McpConnectionReply(Connection mcpConnection) {}

    record McpConnectionList(
            List<Connection> mcpConnections, @Nullable String nextCursor) {}

    record McpConnectionCheckReply(ConnectionChecks.ConnectionCheck check) {}

    @PostMapping("/workspaces/{workspace}/mcp-connections")
    @Operation(summary = "Add an external MCP server, after finding out how it authenticates")
    ResponseEntity<McpConnectionReply> addMcpConnection(
            Caller caller, Creation creation, @PathVariable WorkspaceId workspace, @RequestBody NewMcpConnection body) {
        Target target = targets.find(
                caller,
                workspace,
                new ServerSettings(body.url(), body.authentication(), body.header(), body.client(), body.register()));
        ConnectionId id = creation.once(
                body, ConnectionId::new, () -> connections.add(caller, workspace, body.name(), body.role(), target));
        return creation.reply(getMcpConnection(caller, id));
    }

    @GetMapping("/workspaces/{workspace}/mcp-connections")
    @Operation(summary = "List the Connections, each with your own sign-in")
    McpConnectionList listMcpConnections(Caller caller, @PathVariable WorkspaceId workspace, PageRequest request) {
        Page<Connection> page = connections.list(caller, workspace, request);
        return new McpConnectionList(page.items(), page.nextCursor());
    }

    @GetMapping("/mcp-connections/{id}")
    @Operation(summary = "Read a Connection, without its secrets")
    McpConnectionReply getMcpConnection(Caller caller, @PathVariable ConnectionId id) {
        return new McpConnectionReply(connections.get(caller, id));
    }

    @PutMapping("/mcp-connections/{id}/server")
    @Operation(summary = "Change a Connection's URL or credentials, and discover its authorization server anew")
    McpConnectionReply updateMcpConnection(
            Caller caller, @PathVariable ConnectionId id, @RequestBody ServerSettings body) {
        return new McpConnectionReply(connections.update(caller, id, body));
    }

    @PutMapping("/mcp-connections/{id}/role")
    @Operation(summary = "Set the role that a member needs to use a Connection")
    McpConnectionReply setMcpConnectionRole(
            Caller caller, @PathVariable ConnectionId id, @RequestBody McpConnectionRole body) {
        return new McpConnectionReply(connections.setRole(caller, id, Fields.required("role", body.role())));
    }

    @PostMapping("/mcp-connections/{id}/check")
    @Operation(summary = "List a Connection's tools as you, and put new ones up for review")
    McpConnectionCheckReply checkMcpConnection(Caller caller, @PathVariable ConnectionId id) {
        return new McpConnectionCheckReply(checks.check(caller, connections.get(caller, id)));
    }

    @DeleteMapping("/mcp-connections/{id}/sign-in")
    @Operation(summary = "Delete and revoke your own tokens for a Connection")
    McpConnectionReply signOutOfMcpConnection(Caller caller, @PathVariable ConnectionId id) {
        return new McpConnectionReply(signIns.signOut(caller, id));
    }

    @DeleteMapping("/mcp-connections/{id}")
    @Operation(summary = "Remove a Connection, with its secret and everybody's tokens")
    McpConnectionReply removeMcpConnection(Caller caller, @PathVariable ConnectionId id) {
        return new McpConnectionReply(connections.remove(caller, id));
    }
}
