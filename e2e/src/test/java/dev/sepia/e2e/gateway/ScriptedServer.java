package dev.sepia.e2e.gateway;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.sepia.e2e.stack.Stack;
import dev.sepia.gateway.protocol.Mcp;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An MCP server on loopback that a test can make misbehave. It lists one tool a page. */
final class ScriptedServer implements AutoCloseable {
    final List<String> tools = new CopyOnWriteArrayList<>();
    final List<JsonNode> calls = new CopyOnWriteArrayList<>();
    final BlockingQueue<JsonNode> answers = new LinkedBlockingQueue<>();
    final List<Headers> headers = new CopyOnWriteArrayList<>();
    final Set<String> sessions = ConcurrentHashMap.newKeySet();
    final List<JsonNode> cancellations = new CopyOnWriteArrayList<>();
    final List<HttpExchange> streams = new CopyOnWriteArrayList<>();
    volatile boolean announcesChanges;
    volatile String ownershipProof = "";
    volatile int unknownSessionStatus = 404;
    volatile Script onGet = (_, _) -> hang();
    volatile Script onList = this::listPage;
    volatile Script onCall = (exchange, request) -> result(exchange, request, "{\"content\":[]}");

    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final boolean secure;
    private HttpServer server;

    ScriptedServer(boolean secure, String... toolNames) throws IOException {
        this.secure = secure;
        Stream.of(toolNames).forEach(name -> tools.add(tool(name, "")));
        listen(0);
    }

    /** A definition with more members, each after a comma and with single quotes. */
    static String tool(String name, String more) {
        return "{'name':'%s','inputSchema':{'type':'object'}%s}"
                .formatted(name, more)
                .replace('\'', '"');
    }

    static String event(String json) {
        return "data: " + json + "\n\n";
    }

    String endpoint() {
        return (secure ? "https" : "http") + "://127.0.0.1:"
                + server.getAddress().getPort() + "/mcp";
    }

    /** Drops its sessions and its connections, and comes back on the same port. */
    void restart() throws IOException {
        int port = server.getAddress().getPort();
        server.stop(0);
        sessions.clear();
        streams.clear();
        listen(port);
    }

    /** Returns whether any stream was still open. */
    boolean announceChange() {
        boolean heard = false;
        for (HttpExchange open : List.copyOf(streams)) {
            try {
                stream(
                        open,
                        event(Mcp.notification("notifications/tools/list_changed")
                                .toString()));
                heard = true;
            } catch (IOException _) {
                streams.remove(open);
            }
        }
        return heard;
    }

    private void listen(int port) throws IOException {
        var address = new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port);
        server = secure ? HttpsServer.create(address, 256) : HttpServer.create(address, 256);
        if (server instanceof HttpsServer https) {
            https.setHttpsConfigurator(new HttpsConfigurator(Stack.authority().serverContext()));
        }
        server.createContext("/mcp", exchange -> {
            try (exchange) {
                handle(exchange, Mcp.JSON.readTree(exchange.getRequestBody().readAllBytes()));
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
            }
        });
        server.createContext("/.well-known/sepia-ownership", exchange -> {
            try (exchange) {
                json(exchange, ownershipProof);
            }
        });
        server.setExecutor(threads);
        server.start();
    }

    private void handle(HttpExchange exchange, JsonNode message) throws IOException, InterruptedException {
        headers.add(exchange.getRequestHeaders());
        String method = message.path("method").asString("");
        if (method.equals("initialize")) {
            String session = UUID.randomUUID().toString();
            sessions.add(session);
            exchange.getResponseHeaders().add("Mcp-Session-Id", session);
            result(
                    exchange,
                    message,
                    "{\"protocolVersion\":\"2025-11-25\",\"capabilities\":{\"tools\":{\"listChanged\":"
                            + announcesChanges + "}}}");
        } else if (!sessions.contains(
                String.valueOf(exchange.getRequestHeaders().getFirst("Mcp-Session-Id")))) {
            exchange.sendResponseHeaders(unknownSessionStatus, -1);
        } else if (exchange.getRequestMethod().equals("DELETE")) {
            sessions.remove(exchange.getRequestHeaders().getFirst("Mcp-Session-Id"));
            exchange.sendResponseHeaders(200, -1);
        } else if (exchange.getRequestMethod().equals("GET")) {
            // Noted before the client hears of it, so that it cannot turn up after a restart.
            streams.add(exchange);
            stream(exchange, ":\n\n");
            onGet.run(exchange, message);
        } else if (method.equals("tools/list")) {
            onList.run(exchange, message);
        } else if (method.equals("tools/call")) {
            calls.add(message.path("params"));
            onCall.run(exchange, message);
        } else {
            if (method.isEmpty()) {
                answers.add(message);
            } else if (method.equals("notifications/cancelled")) {
                cancellations.add(message.at("/params/requestId"));
            }
            exchange.sendResponseHeaders(202, -1);
        }
    }

    private void listPage(HttpExchange exchange, JsonNode request) throws IOException {
        int page = request.at("/params/cursor").asInt(0);
        String next = page + 1 < tools.size() ? ",\"nextCursor\":\"" + (page + 1) + "\"" : "";
        result(exchange, request, "{\"tools\":[" + tools.get(page) + "]" + next + "}");
    }

    static void result(HttpExchange exchange, JsonNode request, String result) throws IOException {
        json(exchange, response(request, result));
    }

    static String response(JsonNode request, String result) {
        return "{\"jsonrpc\":\"2.0\",\"id\":" + request.path("id") + ",\"result\":" + result + "}";
    }

    static void json(HttpExchange exchange, String json) throws IOException {
        byte[] body = json.getBytes(StandardCharsets.UTF_8);
        exchange.getResponseHeaders().add("Content-Type", "application/json");
        exchange.sendResponseHeaders(200, body.length);
        exchange.getResponseBody().write(body);
    }

    /** Several calls may write to a session's own stream, and the JDK's would lose or mix their events. */
    static void stream(HttpExchange exchange, String text) throws IOException {
        synchronized (exchange) {
            if (exchange.getResponseCode() < 0) {
                exchange.getResponseHeaders().add("Content-Type", "text/event-stream");
                exchange.sendResponseHeaders(200, 0);
            }
            exchange.getResponseBody().write(text.getBytes(StandardCharsets.UTF_8));
            exchange.getResponseBody().flush();
        }
    }

    static void progress(HttpExchange exchange, JsonNode request, int progress, String message) throws IOException {
        ObjectNode params = Mcp.object().put("progress", progress).put("message", message);
        params.set("progressToken", request.at("/params/_meta/progressToken"));
        stream(
                exchange,
                event(Mcp.notification("notifications/progress", params).toString()));
    }

    /** Until the server is closed. */
    static void hang() throws InterruptedException {
        new CountDownLatch(1).await();
    }

    @Override
    public void close() {
        threads.shutdownNow();
        server.stop(0);
    }

    @FunctionalInterface
    interface Script {
        void run(HttpExchange exchange, JsonNode request) throws IOException, InterruptedException;
    }
}
