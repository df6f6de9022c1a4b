package dev.sepia.e2e.connection;

import static dev.sepia.e2e.stack.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpHandler;
import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.Cluster;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.channels.ServerSocketChannel;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Connections on two API servers whose guard allows 127.0.0.1 alone. The second has an HTTPS address. */
class ConnectionsInProductionTest extends ConnectionStory {
    private static final String PUBLIC_URL = "https://sepia.example.test";
    private static Cluster.Server second;

    ConnectionsInProductionTest() {
        super(Cluster.shared());
    }

    @BeforeAll
    static void startAnother() {
        second = Cluster.shared().startServer(_ -> Map.of("SEPIA_PUBLIC_URL", PUBLIC_URL));
    }

    @AfterAll
    static void stopIt() throws InterruptedException {
        second.process().close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void twentyCallsOverTwoReplicasRefreshOnceAndKeepTheNewToken(boolean expiryWasAnnounced) {
        ready();
        List<Api> replicas = List.of(admin.api(), atSecond());
        server.tokenSeconds = expiryWasAnnounced ? 1 : 3600;
        server.forget("access");
        replicas.forEach(replica -> assertThat(call(replica, WHOAMI)).isEqualTo("kim"));
        if (expiryWasAnnounced) {
            // Sepia counts from when it reads a token, which may be well after the server has issued it.
            Instant expiry = Instant.now().plusSeconds(server.tokenSeconds);
            await().until(() -> Instant.now().isAfter(expiry));
        } else {
            server.forget("access");
        }
        server.tokenSeconds = 3600;
        server.refreshes.set(0);
        server.mayRefresh = new CompletableFuture<>();

        List<CompletableFuture<String>> calls = IntStream.range(0, 20)
                .mapToObj(index -> CompletableFuture.supplyAsync(
                        () -> call(replicas.get(index % 2), WHOAMI), Thread::startVirtualThread))
                .toList();
        await().until(() -> calls().size() == 22);
        server.mayRefresh.complete(null);

        assertThat(calls).map(CompletableFuture::join).containsOnly("kim");
        assertThat(server.refreshes).hasValue(1);
        assertThat(server.callers).hasSize(22);
        server.forget("access");
        assertThat(call(atSecond(), WHOAMI)).isEqualTo("kim");
        assertThat(server.refreshes).hasValue(2);
        assertThat(second.process().output()
                        + Cluster.shared().server(admin.api().url()).output())
                .doesNotContain(server.issued);
    }

    @Test
    void withAnHttpsAddressSepiaIntroducesItselfByADocument() {
        server.metadata.put("client_id_metadata_document_supported", true);
        server.metadata.remove("registration_endpoint");
        JsonNode added = atSecond()
                .post(admin.path() + "/mcp-connections", Map.of("name", "tracker", "url", server.url()))
                .ok("mcpConnection");

        signIn(admin, added.get("id").asString(), server, "kim");

        Map<String, String> asked = server.authorizations.getLast();
        assertThat(asked.get("client_id")).startsWith(PUBLIC_URL + "/");
        JsonNode document = atSecond()
                .as("")
                .get(URI.create(asked.get("client_id")).getPath())
                .ok();
        assertThat(document.get("client_id").asString()).isEqualTo(asked.get("client_id"));
        assertThat(document.at("/redirect_uris/0").asString()).isEqualTo(asked.get("redirect_uri"));
        assertThat(document.get("token_endpoint_auth_method").asString()).isEqualTo("none");
    }

    @Test
    void neitherARedirectNorMetadataLeadsToADisallowedAddress() throws IOException {
        try (var listener =
                ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.2"), 0))) {
            listener.configureBlocking(false);
            String disallowed = "https://127.0.0.2:" + listener.socket().getLocalPort() + "/x";
            HttpHandler redirect = exchange -> {
                exchange.getResponseHeaders().add("Location", disallowed);
                ExternalServer.answer(exchange, 307, Map.of());
            };
            String refusal = "does not connect to 127.0.0.2";

            assertThat(tryToAdd(Map.of("url", disallowed)).refused(409)).contains(refusal);
            for (String path : List.of("/mcp", "/.well-known/oauth-authorization-server", "/register")) {
                server.overrides.put(path, redirect);
                tryToAdd(Map.of()).refused(409);
                server.overrides.clear();
            }
            server.overrides.put("/mcp", exchange -> {
                exchange.getResponseHeaders()
                        .add("WWW-Authenticate", "Bearer resource_metadata=\"" + disallowed + "\"");
                ExternalServer.answer(exchange, 401, Map.of());
            });
            assertThat(tryToAdd(Map.of()).refused(403)).contains(refusal);
            server.overrides.clear();

            server.metadata.put("revocation_endpoint", disallowed);
            String id = ready();
            server.forget("access");
            for (String path : List.of("/token", "/mcp")) {
                server.overrides.put(path, redirect);
                assertThat(call(admin, WHOAMI)).contains("307");
                server.overrides.clear();
            }
            admin.api().delete(path(id) + "/sign-in").ok();
            server.metadata.put("token_endpoint", disallowed);
            admin.api().put(path(id) + "/server", Map.of()).ok();
            assertThat(browser(admin)
                            .open(server.consent(begin(admin, id).leavesFor(), "kim"))
                            .refused(403))
                    .contains(refusal);

            assertThat(listener.accept()).isNull();
        }
    }

    private Api atSecond() {
        return new Api(second.url(), admin.api().token());
    }
}
