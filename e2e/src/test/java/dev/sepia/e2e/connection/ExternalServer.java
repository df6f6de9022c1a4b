package dev.sepia.e2e.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpsServer;
import dev.sepia.core.json.Json;
import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.Stack;
import java.io.IOException;
import java.net.URI;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.JsonNode;

/** Somebody else's MCP server and its authorization server, on loopback. Refresh tokens work once, and everyone consents. */
final class ExternalServer implements AutoCloseable {
    static final String CLIENT_SECRET = "client-secret-" + UUID.randomUUID();

    /** Every code and token that it has issued. */
    final List<String> issued = new CopyOnWriteArrayList<>();
    /** What each request to the MCP endpoint carried in {@link #header}. */
    final List<String> presented = new CopyOnWriteArrayList<>();
    /** Who made each call that ran. */
    final List<String> callers = new CopyOnWriteArrayList<>();

    final List<Map<String, String>> authorizations = new CopyOnWriteArrayList<>();
    final List<String> revoked = new CopyOnWriteArrayList<>();
    final AtomicInteger refreshes = new AtomicInteger();
    /** Takes the place of what a path would answer. */
    final Map<String, HttpHandler> overrides = new ConcurrentHashMap<>();

    final Map<String, Object> resourceMetadata = new ConcurrentHashMap<>();
    final Map<String, Object> metadata = new ConcurrentHashMap<>();

    volatile String header = "Authorization";
    /** The value that opens it, if it does not use OAuth. An empty one lets everybody in. */
    volatile String key;

    volatile int tokenSeconds = 3600;
    volatile boolean issuesRefreshTokens = true;
    volatile CompletableFuture<Void> mayRefresh = CompletableFuture.completedFuture(null);

    private final Map<String, Map<String, String>> grants = new ConcurrentHashMap<>();
    private final HttpsServer server = Stack.authority().httpsServer();

    ExternalServer() {
        resourceMetadata.putAll(Map.of("resource", url(), "authorization_servers", List.of(origin())));
        metadata.putAll(Map.of(
                "issuer",
                origin(),
                "authorization_endpoint",
                origin() + "/authorize",
                "token_endpoint",
                origin() + "/token",
                "registration_endpoint",
                origin() + "/register",
                "revocation_endpoint",
                origin() + "/revoke",
                "response_types_supported",
                List.of("code"),
                "code_challenge_methods_supported",
                List.of("S256"),
                "authorization_response_iss_parameter_supported",
                true));
        server.setExecutor(Thread::startVirtualThread);
        server.createContext("/", exchange -> {
            try (exchange) {
                overrides
                        .getOrDefault(exchange.getRequestURI().getPath(), this::route)
                        .handle(exchange);
            }
        });
        server.start();
    }

    String origin() {
        return "https://127.0.0.1:" + server.getAddress().getPort();
    }

    String url() {
        return origin() + "/mcp";
    }

    /** What a browser is sent back to once this person has allowed the request. */
    String consent(URI request, String person) {
        assertThat(request.toString()).startsWith(origin() + "/authorize?");
        Map<String, String> asked = new HashMap<>(Browser.decode(request.getRawQuery()));
        authorizations.add(asked);
        asked.put("person", person);
        return URI.create(asked.get("redirect_uri")).getPath() + "?"
                + Browser.encode(Map.of("code", issue("code", asked), "state", asked.get("state"), "iss", origin()));
    }

    /** Stops honouring the tokens of one kind: {@code access} or {@code refresh}. */
    void forget(String kind) {
        grants.keySet().removeIf(token -> token.startsWith(kind));
    }

    static void answer(HttpExchange exchange, int status, Object json) throws IOException {
        byte[] body = Json.MAPPER.writeValueAsBytes(json);
        exchange.getResponseHeaders().add("Content-Type", "application/json");
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void route(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        switch (key == null || path.equals("/mcp") ? path : "") {
            case "/mcp" -> serveMcp(exchange, Json.MAPPER.readTree(body));
            case "/.well-known/oauth-protected-resource/mcp" -> answer(exchange, 200, resourceMetadata);
            case "/.well-known/oauth-authorization-server" -> answer(exchange, 200, metadata);
            case "/register" ->
                answer(
                        exchange,
                        201,
                        Map.of("client_id", "client-" + UUID.randomUUID(), "client_secret", CLIENT_SECRET));
            case "/token" -> serveTokens(exchange, Browser.decode(body));
            case "/revoke" ->
                answer(exchange, 200, revoked.add(Browser.decode(body).get("token")));
            default -> answer(exchange, 404, Map.of());
        }
    }

    private void serveTokens(HttpExchange exchange, Map<String, String> form) throws IOException {
        boolean refresh = form.get("grant_type").equals("refresh_token");
        if (refresh) {
            refreshes.incrementAndGet();
            mayRefresh.join();
        }
        Map<String, String> grant = grants.remove(form.get(refresh ? "refresh_token" : "code"));
        if (grant == null || !url().equals(form.get("resource")) || !(refresh || provesChallenge(form, grant))) {
            answer(exchange, 400, Map.of("error", "invalid_grant", "error_description", form.toString()));
        } else if (!isClient(exchange, form, grant.get("client_id"))) {
            answer(exchange, 401, Map.of("error", "invalid_client"));
        } else {
            var tokens = new HashMap<String, Object>(
                    Map.of("token_type", "bearer", "access_token", issue("access", grant), "expires_in", tokenSeconds));
            if (issuesRefreshTokens) {
                tokens.put("refresh_token", issue("refresh", grant));
            }
            answer(exchange, 200, tokens);
        }
    }

    private static boolean provesChallenge(Map<String, String> form, Map<String, String> grant) {
        byte[] digest =
                Hashing.sha256().hashString(form.get("code_verifier"), UTF_8).asBytes();
        return Base64.getUrlEncoder().withoutPadding().encodeToString(digest).equals(grant.get("code_challenge"));
    }

    private static boolean isClient(HttpExchange exchange, Map<String, String> form, String id) {
        String basic = "Basic " + Base64.getEncoder().encodeToString((id + ":" + CLIENT_SECRET).getBytes(UTF_8));
        return id.startsWith("https://")
                ? id.equals(form.get("client_id"))
                : basic.equals(exchange.getRequestHeaders().getFirst("Authorization"));
    }

    private String issue(String kind, Map<String, String> grant) {
        String token = kind + "-" + UUID.randomUUID();
        issued.add(token);
        grants.put(token, grant);
        return token;
    }

    private void serveMcp(HttpExchange exchange, JsonNode message) throws IOException {
        String credential = requireNonNullElse(exchange.getRequestHeaders().getFirst(header), "");
        presented.add(credential);
        Map<String, String> grant = credential.equals(key)
                ? Map.of("person", "everybody", "scope", "write")
                : grants.get(credential.replaceFirst("^Bearer (?=access)", ""));
        if (grant == null) {
            exchange.getResponseHeaders().add("WWW-Authenticate", "Bearer realm=\"a, b\", scope=\"read\"");
            answer(exchange, 401, Map.of());
        } else if (message.at("/params/name").asString("").equals("wipe")
                && !grant.get("scope").contains("write")) {
            exchange.getResponseHeaders()
                    .add("WWW-Authenticate", "Bearer error=\"insufficient_scope\", scope=\"write\"");
            answer(exchange, 403, Map.of());
        } else if (message.has("id")) {
            answer(
                    exchange,
                    200,
                    Map.of(
                            "jsonrpc", "2.0",
                            "id", message.get("id"),
                            "result", result(message.get("method").asString(), grant.get("person"))));
        } else {
            exchange.sendResponseHeaders(202, -1);
        }
    }

    private Object result(String method, String person) {
        Map<String, ?> schema = Map.of("type", "object");
        return switch (method) {
            case "initialize" -> Map.of("protocolVersion", "2025-11-25", "capabilities", Map.of("tools", Map.of()));
            case "tools/list" ->
                Map.of(
                        "tools",
                        List.of(
                                new TreeMap<>(Map.of("name", "whoami", "inputSchema", schema)),
                                new TreeMap<>(Map.of(
                                        "name",
                                        "wipe",
                                        "inputSchema",
                                        schema,
                                        "annotations",
                                        Map.of("destructiveHint", key != null)))));
            default -> {
                callers.add(person);
                yield Map.of("content", List.of(Map.of("type", "text", "text", person)));
            }
        };
    }
}
