package dev.sepia.e2e.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsServer;
import dev.sepia.core.json.Json;
import dev.sepia.e2e.stack.Stack;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** An HTTPS server on loopback, whose documents a story sets. Any other path redirects to {@code /elsewhere}. */
final class Site implements AutoCloseable {
    final List<String> requested = new CopyOnWriteArrayList<>();

    private final Map<String, Function<String, Object>> documents = new ConcurrentHashMap<>();
    private final Map<String, Duration> endless = new ConcurrentHashMap<>();
    private final HttpsServer server;

    Site() {
        server = Stack.authority().httpsServer();
        server.createContext("/", this::answer);
        server.start();
    }

    String url(String path) {
        return "https://127.0.0.1:" + server.getAddress().getPort() + path;
    }

    /** The document is made from the request's body. Text is served as it is, and anything else as JSON. */
    void serve(String path, Function<String, Object> document) {
        documents.put(path, document);
    }

    /** The next reply at this path never ends: a kibibyte of spaces follows each pause. */
    void neverFinishOnce(String path, Duration pause) {
        endless.put(path, pause);
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            requested.add(path);
            Duration pause = endless.remove(path);
            if (pause != null) {
                sendUntilTheClientLeaves(exchange, pause);
            }
            if (!documents.containsKey(path)) {
                exchange.getResponseHeaders().set("Location", "/elsewhere");
                exchange.sendResponseHeaders(302, -1);
                return;
            }
            Object document = documents
                    .get(path)
                    .apply(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            byte[] body =
                    document instanceof String text ? text.getBytes(UTF_8) : Json.MAPPER.writeValueAsBytes(document);
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private static void sendUntilTheClientLeaves(HttpExchange exchange, Duration pause) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(200, 0);
        while (true) {
            exchange.getResponseBody().write(" ".repeat(1024).getBytes(UTF_8));
            exchange.getResponseBody().flush();
            Uninterruptibles.sleepUninterruptibly(pause);
        }
    }
}
