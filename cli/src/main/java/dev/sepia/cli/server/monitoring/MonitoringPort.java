package dev.sepia.cli.server.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sepia.core.error.ErrorCode;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Listens from its creation until it is closed, so a worker that drains is still seen to be alive. */
@Component
final class MonitoringPort implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(MonitoringPort.class);
    private static final String TEXT = "text/plain; version=0.0.4; charset=utf-8";

    private final Readiness readiness;
    private final PrometheusMeterRegistry meters;
    private final HttpServer server;

    MonitoringPort(MonitoringSettings settings, Readiness readiness, PrometheusMeterRegistry meters) {
        this.readiness = readiness;
        this.meters = meters;
        try {
            server = HttpServer.create(new InetSocketAddress(settings.host(), settings.port()), 0, "/", this::answer);
        } catch (IOException failure) {
            throw ErrorCode.UNAVAILABLE
                    .exception("Cannot listen on %s:%d (%s). Give each process its own SEPIA_MONITORING_PORT."
                            .formatted(settings.host(), settings.port(), failure.getMessage()))
                    .causedBy(failure);
        }
        server.setExecutor(Thread::startVirtualThread);
        server.start();
        LOG.info(
                "Health and metrics are at http://{}:{}",
                settings.host(),
                server.getAddress().getPort());
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            switch (exchange.getRequestURI().getPath()) {
                case "/livez" -> reply(exchange, 200, "alive\n");
                case "/readyz" -> {
                    Optional<String> obstacle = readiness.obstacle();
                    reply(exchange, obstacle.isEmpty() ? 200 : 503, obstacle.orElse("ready") + "\n");
                }
                case "/metrics" -> reply(exchange, 200, meters.scrape());
                default -> reply(exchange, 404, "This port has /livez, /readyz and /metrics.\n");
            }
        }
    }

    private static void reply(HttpExchange exchange, int status, String text) throws IOException {
        boolean headOnly = exchange.getRequestMethod().equals("HEAD");
        exchange.getResponseHeaders().set("Content-Type", TEXT);
        exchange.sendResponseHeaders(status, headOnly ? -1 : 0);
        if (!headOnly) {
            exchange.getResponseBody().write(text.getBytes(UTF_8));
        }
    }
}
