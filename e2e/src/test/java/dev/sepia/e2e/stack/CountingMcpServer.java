package dev.sepia.e2e.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsServer;
import dev.sepia.core.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.JsonNode;

/** An MCP server on loopback with one tool, {@code count}, which says how often it has been called. */
public final class CountingMcpServer implements AutoCloseable {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0);

    private final AtomicInteger calls = new AtomicInteger();
    private final Queue<JsonNode> arguments = new ConcurrentLinkedQueue<>();
    private final HttpServer server;
    private volatile String proof = "";
    private volatile Map<String, ?> annotations = Map.of();

    public CountingMcpServer() throws IOException {
        this(HttpServer.create(ANY_PORT, 0));
    }

    private CountingMcpServer(HttpServer server) {
        this.server = server;
        server.createContext("/mcp", this::answer);
        server.createContext("/.well-known/sepia-ownership", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(proof.getBytes(UTF_8));
            }
        });
        server.start();
    }

    /** For a {@link Cluster}, which refuses plain HTTP. */
    public static CountingMcpServer overTls() {
        return new CountingMcpServer(Stack.authority().httpsServer());
    }

    /** A request to a Workspace's endpoint, where the server has this name. */
    public static String call(String name, Map<String, ?> arguments) {
        Map<String, ?> params = Map.of("name", name + "__count", "arguments", arguments);
        return Json.MAPPER.writeValueAsString(
                Map.of("jsonrpc", "2.0", "id", 1, "method", "tools/call", "params", params));
    }

    /** Whether the reply to a {@link #call} is this server's own. */
    public static boolean answered(Reply reply) {
        return reply.status() == 200
                && reply.json().at("/result/content/0/text").asString("").startsWith("call ");
    }

    public String endpoint() {
        return (server instanceof HttpsServer ? "https" : "http") + "://127.0.0.1:"
                + server.getAddress().getPort() + "/mcp";
    }

    /** Publishes an owner's {@code ownershipProof}. */
    public void prove(String line) {
        proof = line;
    }

    /** Changes the tool's definition. */
    public void becomeDestructive() {
        annotations = Map.of("destructiveHint", true);
    }

    public int calls() {
        return calls.get();
    }

    /** Those of each call so far. */
    public List<JsonNode> arguments() {
        return List.copyOf(arguments);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            JsonNode message = Json.MAPPER.readTree(exchange.getRequestBody().readAllBytes());
            if (!message.has("id")) {
                exchange.sendResponseHeaders(202, -1);
                return;
            }
            Map<String, ?> result = switch (message.path("method").asString()) {
                case "initialize" ->
                    Map.of(
                            "protocolVersion", "2025-11-25",
                            "capabilities", Map.of("tools", Map.of()),
                            "serverInfo", Map.of("name", "counter", "version", "1"));
                case "tools/list" ->
                    Map.of(
                            "tools",
                            List.of(Map.of(
                                    "name",
                                    "count",
                                    "annotations",
                                    annotations,
                                    "inputSchema",
                                    Map.of("type", "object"))));
                case "tools/call" -> {
                    arguments.add(message.at("/params/arguments"));
                    yield Map.of("content", List.of(Map.of("type", "text", "text", "call " + calls.incrementAndGet())));
                }
                default -> Map.of();
            };
            byte[] body =
                    Json.MAPPER.writeValueAsBytes(Map.of("jsonrpc", "2.0", "id", message.get("id"), "result", result));
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
