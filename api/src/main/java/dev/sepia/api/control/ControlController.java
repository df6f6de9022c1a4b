package dev.sepia.api.control;

import com.google.common.base.Suppliers;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.installation.ControlMcp;
import dev.sepia.gateway.protocol.Mcp;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.jackson3.JacksonMcpJsonMapper;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.transport.HttpServletStatelessServerTransport;
import io.modelcontextprotocol.spec.McpSchema;
import jakarta.servlet.Servlet;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.function.Supplier;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PostMapping;

/** Serves the control tools on the official SDK's stateless transport. */
@Controller
class ControlController {
    private static final String REQUEST = "request";

    private static final int MAXIMUM_REQUEST_BYTES = 1 << 20;

    private final ControlMcp settings;
    private final ControlSecurity security;
    private final ControlCalls calls;

    /** Built on first use, because most installations never have one and every start would pay for it. */
    private final Supplier<Servlet> server = Suppliers.memoize(this::build);

    ControlController(ControlMcp settings, ControlSecurity security, ControlCalls calls) {
        this.settings = settings;
        this.security = security;
        this.calls = calls;
    }

    @PostMapping(ControlMcp.PATH)
    void serve(HttpServletRequest request, HttpServletResponse response) throws ServletException, IOException {
        if (!settings.enabled()) {
            throw ErrorCode.NOT_FOUND.exception("The operator has not enabled the control MCP.");
        }
        if (security.tokenOf(request).isEmpty()) {
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer error=\"invalid_token\"");
            throw ControlSecurity.unauthenticated();
        }
        server.get().service(request, response);
    }

    private Servlet build() {
        var json = new JacksonMcpJsonMapper(Mcp.JSON);
        var transport = HttpServletStatelessServerTransport.builder()
                .jsonMapper(json)
                .messageEndpoint(ControlMcp.PATH)
                .maxRequestSize(MAXIMUM_REQUEST_BYTES)
                .contextExtractor(request -> McpTransportContext.create(Map.of(REQUEST, request)))
                .build();
        var specification = McpServer.sync(transport)
                .jsonMapper(json)
                .serverInfo(Mcp.SEPIA)
                .capabilities(
                        McpSchema.ServerCapabilities.builder().tools(false).build())
                .immediateExecution(true);
        for (McpSchema.Tool tool :
                Mcp.JSON.readValue(ControlController.class.getResourceAsStream("tools.json"), McpSchema.Tool[].class)) {
            specification.toolCall(
                    tool,
                    (context, call) -> calls.call(tool, call.arguments(), (HttpServletRequest) context.get(REQUEST)));
        }
        var _ = specification.build();
        return transport;
    }
}
