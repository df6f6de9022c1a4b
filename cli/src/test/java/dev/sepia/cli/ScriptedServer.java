package dev.sepia.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.shell.Shell;
import dev.sepia.cli.shell.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.JsonNode;

/** A loopback server with canned replies, for what a real one will not do on demand, and a terminal to use it from. */
final class ScriptedServer implements AutoCloseable {
    record Request(String line, String authorization, String body) {}

    record Result(int exit, String out, String err) {}

    private record Reply(int status, String body) {}

    final List<Request> requests = new CopyOnWriteArrayList<>();
    final Map<String, String> environment = new HashMap<>();

    private final Map<String, Deque<Reply>> replies = new ConcurrentHashMap<>();
    private final HttpServer server;
    private final Path checkout;

    ScriptedServer(Path checkout) throws IOException {
        this.checkout = checkout;
        server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0, "/", this::handle);
        server.start();
        environment.putAll(Map.of("SEPIA_URL", url(), "SEPIA_TOKEN", "token", "SEPIA_WORKSPACE", "ws_1"));
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** Replies are given in order, and the last one repeats. Single quotes stand for double ones. */
    void on(String line, String body) {
        on(line, 200, body);
    }

    /** Status 0 drops the connection without a reply. */
    void on(String line, int status, String body) {
        replies.computeIfAbsent(line, _ -> new ConcurrentLinkedDeque<>())
                .add(new Reply(status, body.replace('\'', '"')));
    }

    List<JsonNode> bodiesOf(String line) {
        return requests.stream()
                .filter(request -> request.line().equals(line))
                .map(request -> Json.MAPPER.readTree(request.body()))
                .toList();
    }

    Result sepia(String... arguments) {
        return run(null, arguments);
    }

    Result answering(String answer, String... arguments) {
        return run(new ByteArrayInputStream(answer.getBytes(UTF_8)), arguments);
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private Result run(InputStream keyboard, String... arguments) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        int exit = Main.run(new Shell(environment, checkout, new Terminal(out, err, keyboard, false)), arguments);
        return new Result(exit, out.toString(UTF_8), err.toString(UTF_8));
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            String line = exchange.getRequestMethod() + " "
                    + exchange.getRequestURI().toString().replace("/api/v1", "");
            requests.add(new Request(
                    line,
                    exchange.getRequestHeaders().getFirst("Authorization"),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
            Deque<Reply> script = replies.getOrDefault(
                    line, new ArrayDeque<>(List.of(new Reply(404, "{\"error\":{\"message\":\"No " + line + "\"}}"))));
            Reply reply = script.size() > 1 ? script.remove() : script.element();
            if (reply.status() != 0) {
                exchange.getResponseHeaders().set("Content-Type", "application/json");
                exchange.getResponseHeaders().set("Location", "/elsewhere");
                exchange.sendResponseHeaders(reply.status(), 0);
                exchange.getResponseBody().write(reply.body().getBytes(UTF_8));
            }
        }
    }
}
