package dev.sepia.gateway.endpoint;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.installation.Issuer;
import dev.sepia.gateway.protocol.Ability;
import dev.sepia.gateway.relay.Address;
import dev.sepia.gateway.server.ToolServer;
import dev.sepia.gateway.server.ToolServers;
import dev.sepia.gateway.tool.Toolbox;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;

@Controller
class McpController {
    private static final Pattern LOOPBACK_ORIGIN =
            Pattern.compile("https?://(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?");

    private final ToolServers servers;
    private final McpMethods methods;
    private final Reauthentication credentials;
    private final Issuer installation;

    McpController(ToolServers servers, McpMethods methods, Reauthentication credentials, Issuer installation) {
        this.servers = servers;
        this.methods = methods;
        this.credentials = credentials;
        this.installation = installation;
    }

    @RequestMapping({"/mcp/workspaces/{id}", "/mcp/workspaces/{id}/"})
    void workspace(Caller caller, @PathVariable String id, HttpServletRequest request, HttpServletResponse response)
            throws IOException, InterruptedException {
        serve(caller, id, request, response, (current, _) -> new Toolbox.OfWorkspace(current, new WorkspaceId(id)));
    }

    @RequestMapping({"/mcp/interfaces/{id}", "/mcp/interfaces/{id}/"})
    void server(Caller caller, @PathVariable String id, HttpServletRequest request, HttpServletResponse response)
            throws IOException, InterruptedException {
        serve(
                caller,
                id,
                request,
                response,
                (current, abilities) -> servers.find(current, id)
                        // Review covers tools alone, so an external server's prompts and resources stay out.
                        .filter(server -> server.origin() instanceof ToolServer.Declared)
                        .map(server -> new Toolbox.OfServer(current, server, abilities))
                        .orElseThrow(
                                () -> ErrorCode.NOT_FOUND.exception(
                                        "No MCP server that you may use has this id. It needs a Ready binding with mcp.invoke.")));
    }

    /** Authorises after the body has arrived, so that a slow upload cannot outlast the revoke of a binding. */
    private void serve(
            Caller caller,
            String endpoint,
            HttpServletRequest request,
            HttpServletResponse response,
            BiFunction<Caller, Set<Ability>, Toolbox> authorise)
            throws IOException, InterruptedException {
        try {
            requireOwnOrigin(request.getHeader("Origin"));
            Incoming incoming = Incoming.read(request);
            Set<Ability> abilities = incoming.abilities();
            var visit = new Visit(
                    incoming,
                    new HttpOutlet(incoming, response),
                    Address.of(caller, endpoint).child(incoming.session().id()),
                    authorise.apply(caller, abilities),
                    () -> authorise.apply(credentials.callerOf(request), abilities));
            if (incoming.isRequest()) {
                methods.answer(visit);
            } else if (request.getMethod().equals("POST")) {
                methods.take(visit);
                response.setStatus(HttpStatus.ACCEPTED.value());
            } else if (request.getMethod().equals("GET") && !incoming.stateless() && incoming.acceptsStream()) {
                methods.stream(visit);
            } else if (request.getMethod().equals("DELETE") && !incoming.stateless()) {
                methods.end(visit);
            } else {
                response.setHeader("Allow", "GET, POST, DELETE");
                throw new BadMessage(
                        HttpStatus.METHOD_NOT_ALLOWED, "This is an MCP endpoint. Give its URL to an MCP client.");
            }
        } catch (BadMessage e) {
            e.writeTo(response);
        }
    }

    private void requireOwnOrigin(@Nullable String origin) throws BadMessage {
        if (origin != null
                && !LOOPBACK_ORIGIN.matcher(origin).matches()
                && installation.url().filter(origin::equalsIgnoreCase).isEmpty()) {
            throw new BadMessage(HttpStatus.FORBIDDEN, "A page of another origin may not use the gateway.");
        }
    }
}
