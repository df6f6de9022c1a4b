package dev.sepia.e2e.operation;

import static dev.sepia.e2e.stack.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsServer;
import dev.sepia.core.json.Json;
import dev.sepia.e2e.stack.Scratch;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.JsonNode;

/** A webhook's receiver. It keeps a delivery only if the signature holds, which it works out by itself. */
final class Receiver {
    private static final byte[] KEY = "thirty-two bytes for a test only".getBytes(UTF_8);
    static final String SECRET = "whsec_" + Base64.getEncoder().encodeToString(KEY);

    record Delivery(String id, JsonNode body, int status) {}

    volatile int status = 204;
    private final List<Delivery> deliveries = new CopyOnWriteArrayList<>();
    private final HttpsServer server;

    Receiver(HttpsServer server) {
        this.server = server;
        server.createContext("/secret-path", this::receive);
        server.start();
        Scratch.closeAtExit(() -> server.stop(0));
    }

    String url() {
        return "https://127.0.0.1:" + server.getAddress().getPort() + "/secret-path";
    }

    List<Delivery> about(String subjectId) {
        return deliveries.stream()
                .filter(each -> each.body().at("/data/id").asString().equals(subjectId))
                .toList();
    }

    /** The first delivery about the subject that got this answer. */
    @CanIgnoreReturnValue
    Delivery answered(int answer, String subjectId) {
        return await().until(
                        () -> about(subjectId).stream()
                                .filter(each -> each.status() == answer)
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    private void receive(HttpExchange exchange) throws IOException {
        try (exchange) {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            String id = exchange.getRequestHeaders().getFirst("webhook-id");
            String signed = id + "." + exchange.getRequestHeaders().getFirst("webhook-timestamp") + "." + body;
            String expected = "v1,"
                    + Base64.getEncoder()
                            .encodeToString(Hashing.hmacSha256(KEY)
                                    .hashString(signed, UTF_8)
                                    .asBytes());
            int answer = status;
            if (expected.equals(exchange.getRequestHeaders().getFirst("webhook-signature"))) {
                deliveries.add(new Delivery(id, Json.MAPPER.readTree(body), answer));
            }
            exchange.sendResponseHeaders(answer, -1);
        }
    }
}
