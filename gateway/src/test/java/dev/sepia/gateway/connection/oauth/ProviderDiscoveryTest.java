package dev.sepia.gateway.connection.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.sepia.core.installation.InstallationMode;
import dev.sepia.core.outbound.OutboundGuard;
import dev.sepia.core.outbound.OutboundHttp;
import dev.sepia.core.outbound.OutboundSettings;
import dev.sepia.core.outbound.OutboundTrust;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.channels.ServerSocketChannel;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class ProviderDiscoveryTest {
    private static final InetAddress ALLOWED = InetAddress.ofLiteral("127.0.0.1");
    private static final InetAddress DISALLOWED = InetAddress.ofLiteral("127.0.0.2");

    @Test
    void aNameThatResolvesDifferentlyTheSecondTimeIsNotDialled() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(ALLOWED, 0), 0);
        int port = server.getAddress().getPort();
        String origin = "http://localhost:" + port;
        var address = new AtomicReference<>(ALLOWED);
        server.createContext("/", exchange -> {
            try (exchange) {
                address.set(DISALLOWED);
                exchange.getResponseHeaders().add("Connection", "close");
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody()
                        .write("{\"resource\":\"%1$s\",\"authorization_servers\":[\"%1$s\"]}"
                                .formatted(origin)
                                .getBytes(UTF_8));
            }
        });
        server.start();
        var settings = OutboundSettings.allowing("127.0.0.1");
        var guard = new OutboundGuard(settings, InstallationMode.DEVELOPMENT, List.of(), _ -> List.of(address.get()));

        try (var http = new OutboundHttp(guard, new OutboundTrust(settings));
                var listener = ServerSocketChannel.open().bind(new InetSocketAddress(DISALLOWED, port))) {
            listener.configureBlocking(false);
            var discovery = new ProviderDiscovery(new GuardedSender(http), guard);

            assertThatThrownBy(() -> discovery.discover(URI.create(origin + "/mcp"), Optional.empty()))
                    .hasMessageContaining("Sepia does not connect to localhost");
            assertThat(address).hasValue(DISALLOWED);
            assertThat(listener.accept()).isNull();
        } finally {
            server.stop(0);
        }
    }
}
