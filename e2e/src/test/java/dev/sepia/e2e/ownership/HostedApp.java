package dev.sepia.e2e.ownership;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsServer;
import dev.sepia.activities.fixtures.TestCertificateAuthority;
import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.CountingMcpServer;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.Stack;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** An MCP server behind real TLS, with a challenge file that a story can change. It notes every credential it is sent. */
final class HostedApp implements AutoCloseable {
    private final CountingMcpServer tools = new CountingMcpServer();
    private final List<String> credentials = new CopyOnWriteArrayList<>();
    private final HttpsServer server;
    private volatile int status = 404;
    private volatile byte[] file = new byte[0];

    HostedApp() throws IOException {
        this(Stack.authority());
    }

    HostedApp(TestCertificateAuthority authority) throws IOException {
        server = authority.httpsServer();
        server.createContext("/.well-known/sepia-ownership", exchange -> {
            exchange.getResponseHeaders().add("Location", "/moved");
            send(exchange, status, file);
        });
        server.createContext("/moved", exchange -> send(exchange, 200, file));
        server.createContext("/mcp", this::forward);
        server.start();
    }

    String origin() {
        return "https://localhost:" + server.getAddress().getPort();
    }

    String endpoint() {
        return origin() + "/mcp";
    }

    void serve(String... lines) {
        serve(200, String.join("\n", lines).getBytes(UTF_8));
    }

    void serve(int answer, byte[] content) {
        file = content.clone();
        status = answer;
    }

    /** Each distinct {@code Authorization} header so far. */
    List<String> credentials() {
        return credentials.stream().distinct().toList();
    }

    @Override
    public void close() {
        server.stop(0);
        tools.close();
    }

    private void forward(HttpExchange exchange) throws IOException {
        credentials.add(String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")));
        Reply reply = new Api(URI.create(tools.endpoint()), "")
                .post("/mcp", new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        exchange.getResponseHeaders().add("Content-Type", "application/json");
        send(exchange, reply.status(), reply.text().getBytes(UTF_8));
    }

    private static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
