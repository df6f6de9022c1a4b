package dev.sepia.gateway;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.Role;
import dev.sepia.core.access.Scope;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installation.InstallationMode;
import dev.sepia.core.interfaces.AuthorisedInterface;
import dev.sepia.core.interfaces.BindingId;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.interfaces.Owner;
import dev.sepia.core.outbound.OutboundGuard;
import dev.sepia.core.outbound.OutboundHttp;
import dev.sepia.core.outbound.OutboundSettings;
import dev.sepia.core.outbound.OutboundTrust;
import dev.sepia.core.storage.Identifier;
import dev.sepia.gateway.protocol.Mcp;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.springframework.context.annotation.ClassPathBeanDefinitionScanner;
import org.springframework.core.MethodParameter;
import org.springframework.core.env.MapPropertySource;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.context.support.GenericWebApplicationContext;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.DispatcherServlet;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter;
import tools.jackson.databind.JsonNode;

/** The whole gateway over HTTP, on a ledger in memory. A bearer token is its Principal's id. */
@Timeout(60)
abstract class GatewayFixture {
    static final PrincipalId AGENT = new PrincipalId("prn_agent");
    static final PrincipalId OTHER = new PrincipalId("prn_other");

    static FakeLedger ledger;
    static volatile WorkspaceId workspace;
    static ServletHost gateway;
    private static GenericWebApplicationContext context;
    private static HttpClient http;

    private final List<ScriptedServer> servers = new ArrayList<>();

    @BeforeAll
    static void startGateway() {
        ledger = new FakeLedger();
        http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        var settings = OutboundSettings.allowing("127.0.0.1");
        var guard = new OutboundGuard(settings, InstallationMode.DEVELOPMENT, List.of(), _ -> List.of());
        context = new GenericWebApplicationContext();
        context.getEnvironment()
                .getPropertySources()
                .addFirst(new MapPropertySource(
                        "test", Map.of("sepia.gateway.list-timeout", "2s", "sepia.gateway.call-timeout", "3s")));
        new ClassPathBeanDefinitionScanner(context).scan("dev.sepia.gateway");
        context.removeBeanDefinition("serverNameTable");
        context.registerBean(FakeLedger.class, () -> ledger);
        context.registerBean(OutboundHttp.class, () -> new OutboundHttp(guard, new OutboundTrust(settings)));
        context.registerBean(RequestMappingHandlerAdapter.class, () -> {
            var adapter = new RequestMappingHandlerAdapter();
            adapter.setCustomArgumentResolvers(List.of(new Callers()));
            return adapter;
        });
        context.registerBean(HandlerExceptionResolver.class, () -> (_, response, _, failure) -> {
            response.setStatus(failure instanceof SepiaException e && e.code() == ErrorCode.NOT_FOUND ? 404 : 500);
            return new ModelAndView();
        });
        context.refresh();
        gateway = new ServletHost(new DispatcherServlet(context));
    }

    @AfterAll
    static void stopGateway() {
        http.close();
        gateway.close();
        context.close();
    }

    @BeforeEach
    void newWorkspace() {
        workspace = WorkspaceId.next();
        ledger.events.clear();
        ledger.auditFails = false;
    }

    @AfterEach
    void stopServers() {
        servers.forEach(ScriptedServer::close);
    }

    ScriptedServer server(String... tools) throws IOException {
        servers.add(new ScriptedServer(tools));
        return servers.getLast();
    }

    static AuthorisedInterface grant(String name, String endpoint) {
        AuthorisedInterface authorised = declare(new InterfaceId(Identifier.next("if")), "capsule", name, 1, endpoint);
        ledger.grant(AGENT, authorised);
        return authorised;
    }

    static AuthorisedInterface declare(InterfaceId id, String owner, String name, long revision, String endpoint) {
        return new AuthorisedInterface(
                id,
                workspace,
                name,
                new Owner(Owner.Kind.CAPSULE, owner),
                "2025-11-25",
                Mcp.object(),
                Map.of("endpoint", Mcp.JSON.stringNode(endpoint)),
                Map.of(),
                revision,
                new BindingId(Identifier.next("ifb")),
                "none");
    }

    static String workspacePath() {
        return "/mcp/workspaces/" + workspace.value();
    }

    static List<String> names(PrincipalId principal) {
        return list(principal)
                .path("tools")
                .valueStream()
                .map(tool -> tool.path("name").asString())
                .toList();
    }

    static JsonNode list(PrincipalId principal) {
        return rpc(principal, workspacePath(), "tools/list", "{}").required("result");
    }

    static JsonNode call(PrincipalId principal, String tool) {
        return rpc(
                principal,
                workspacePath(),
                "tools/call",
                "{\"name\":\"" + tool + "\",\"arguments\":{\"q\":\"private\"}}");
    }

    static JsonNode rpc(PrincipalId principal, String path, String method, String params) {
        return Mcp.JSON.readTree(
                send(post(principal, path, request(method, params))).body());
    }

    static String request(String method, String params) {
        return "{\"jsonrpc\":\"2.0\",\"id\":\"one\",\"method\":\"" + method + "\",\"params\":" + params + "}";
    }

    static HttpRequest.Builder post(PrincipalId principal, String path, String body) {
        return HttpRequest.newBuilder(URI.create(gateway.url() + path))
                .header("Authorization", "Bearer " + principal.value())
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body));
    }

    static HttpResponse<String> send(HttpRequest.Builder request) {
        return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    static List<Object> outcomes() {
        return ledger.events.stream()
                .map(event -> event.details().get("outcome"))
                .toList();
    }

    private static final class Callers implements HandlerMethodArgumentResolver {
        @Override
        public boolean supportsParameter(MethodParameter parameter) {
            return parameter.getParameterType() == Caller.class;
        }

        @Override
        public Caller resolveArgument(
                MethodParameter parameter,
                ModelAndViewContainer model,
                NativeWebRequest request,
                WebDataBinderFactory binders) {
            PrincipalId principal =
                    new PrincipalId(request.getHeader("Authorization").substring("Bearer ".length()));
            return new Caller(principal, false, Scope.READ, Map.of(workspace, Role.VIEWER));
        }
    }
}
