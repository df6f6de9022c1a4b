package dev.sepia.e2e.gateway;

import static dev.sepia.e2e.stack.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.sun.net.httpserver.HttpExchange;
import dev.sepia.core.installation.InstallationMode;
import dev.sepia.core.outbound.OutboundGuard;
import dev.sepia.core.outbound.OutboundHttp;
import dev.sepia.core.outbound.OutboundSettings;
import dev.sepia.core.outbound.OutboundTrust;
import dev.sepia.e2e.gateway.ScriptedServer.Script;
import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.upstream.Allowance;
import dev.sepia.gateway.upstream.Credentials;
import dev.sepia.gateway.upstream.Request;
import dev.sepia.gateway.upstream.ServerClient;
import dev.sepia.gateway.upstream.ServerClients;
import dev.sepia.gateway.upstream.ServerFailure;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** A server restarts, hangs, floods or redirects, and only its own callers notice. */
class FailingServerTest extends GatewayStory {
    @ParameterizedTest
    @ValueSource(ints = {404, 400})
    void aRestartedServerGetsANewSessionAndTheCallRunsOnce(int status) throws IOException {
        ScriptedServer server = server("find");
        server.unknownSessionStatus = status;
        offer("notes", server.endpoint());
        agent.call("notes__find");
        server.restart();
        agent.call("notes__find");

        assertThat(audited("outcome")).containsExactly("succeeded", "succeeded");
        assertThat(server.calls).hasSize(2);
    }

    @Test
    void failingServersDropOutAloneAndSayWhy() throws IOException {
        ScriptedServer hanging = server("find");
        Script healthy = hanging.onList;
        hanging.onList = (_, _) -> ScriptedServer.hang();
        ScriptedServer looping = server("find");
        looping.onList = (exchange, request) ->
                ScriptedServer.result(exchange, request, "{\"tools\":[],\"nextCursor\":\"again\"}");
        ScriptedServer flooding = server("find");
        flooding.onList = (exchange, _) -> flood(exchange);
        ScriptedServer down = server("find");
        offer("hanging", hanging.endpoint());
        offer("looping", looping.endpoint());
        offer("flooding", flooding.endpoint());
        offer("down", down.endpoint());
        offer("well", server("find").endpoint());
        down.close();

        JsonNode listing = agent.list();
        assertThat(listing.path("tools").findValuesAsString("name")).containsExactly("well__find");
        assertThat(listing.path("_meta").path("dev.sepia/unavailable").findValuesAsString("reason"))
                .satisfiesExactly(
                        reason -> assertThat(reason).isEqualTo("The server hanging did not answer within 15 s."),
                        reason -> assertThat(reason).containsAnyOf("more than 256 pages", "within 15 s"),
                        reason -> assertThat(reason).contains("limit of 4 MiB"),
                        reason -> assertThat(reason).contains("does not accept connections"));

        hanging.onList = healthy;
        await().until(() -> agent.names().equals(List.of("hanging__find", "well__find")));
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                arguments("closed the connection", (Script) (exchange, _) -> exchange.close()),
                arguments("closed the connection", (Script)
                        (exchange, _) -> ScriptedServer.stream(exchange, "data: {\"id\"")),
                arguments("HTTP 500", (Script) (exchange, _) -> exchange.sendResponseHeaders(500, -1)),
                arguments("malformed", (Script) (exchange, _) -> ScriptedServer.json(exchange, "<html>")),
                arguments("too complex", (Script) (exchange, request) ->
                        ScriptedServer.result(exchange, request, "{\"a\":[" + "{},".repeat(1_000_000) + "0]}")),
                arguments("other than the answer", (Script)
                        (exchange, _) -> ScriptedServer.json(exchange, "{\"id\":999,\"result\":{}}")),
                arguments("limit of 16 MiB", (Script) (exchange, _) -> flood(exchange)),
                arguments("limit of 16 MiB", (Script) (exchange, request) -> {
                    while (true) {
                        ScriptedServer.progress(exchange, request, 1, "x".repeat(100_000));
                    }
                }));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("faults")
    void aCallWithAnUnknownOutcomeIsNeverRepeated(String reason, Script fault) throws IOException {
        ScriptedServer server = server("find");
        Script healthy = server.onCall;
        server.onCall = fault;
        offer("notes", server.endpoint());

        assertThat(Agent.text(agent.call("notes__find"))).contains(reason, "may have run");
        assertThat(server.calls).hasSize(1);

        server.onCall = healthy;
        agent.call("notes__find");
        assertThat(audited("outcome")).containsExactly("unknown", "succeeded");
    }

    /** On their way through they would take twice the server's heap. */
    @Test
    void largeRepliesThatComeTogetherAllArrive() throws Exception {
        int callers = 16;
        String text = "x".repeat(12 << 20);
        var together = new CountDownLatch(callers);
        ScriptedServer server = server("dump");
        server.onCall = (exchange, request) -> {
            together.countDown();
            together.await();
            ScriptedServer.stream(
                    exchange,
                    ScriptedServer.event(
                            ScriptedServer.response(request, "{\"content\":[{\"text\":\"" + text + "\"}]}")));
        };
        offer("notes", server.endpoint());

        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            Callable<Integer> call = () -> Agent.text(agent.call("notes__dump")).length();
            assertThat(threads.invokeAll(Collections.nCopies(callers, call)))
                    .extracting(Future::resultNow)
                    .containsOnly(text.length());
        }
    }

    @Test
    void aCallToAServerThatIsDownSaysThatItDidNotRun() throws IOException {
        ScriptedServer server = server("find");
        offer("notes", server.endpoint());
        server.close();

        assertThat(Agent.text(agent.call("notes__find")))
                .isEqualTo("The server notes does not accept connections. The tool did not run.");
        assertThat(audited("outcome")).containsExactly("not_run");
    }

    @Test
    void aRedirectIsNotFollowed() throws IOException {
        ScriptedServer elsewhere = server("find");
        ScriptedServer server = server("find");
        server.onCall = (exchange, _) -> {
            exchange.getResponseHeaders().add("Location", elsewhere.endpoint());
            exchange.sendResponseHeaders(307, -1);
        };
        offer("notes", server.endpoint());

        assertThat(Agent.text(agent.call("notes__find"))).contains("HTTP 307");
        assertThat(elsewhere.headers).isEmpty();
    }

    @Test
    void anEndlessReplyIsCutOffInTimeAndTheServerIsTold() throws Exception {
        ScriptedServer server = server("find");
        server.onCall = (exchange, _) -> {
            ScriptedServer.stream(exchange, ": working\n\n");
            ScriptedServer.hang();
        };
        withClient(server, client -> {
            client.capabilities(Credentials.NONE, new Allowance(Duration.ofMinutes(1), 1));
            var call =
                    new Request("tools/call", Mcp.object(), Credentials.NONE, new Allowance(Duration.ofSeconds(1), 1));

            assertThatThrownBy(() -> client.request(call)).hasMessage("did not answer within 1 s");
            await().until(() -> server.cancellations.size() == 1);
        });
    }

    @Test
    void refusedCredentialsAreRenewedOnce() throws Exception {
        ScriptedServer server = server("find");
        server.onCall = (exchange, _) -> {
            exchange.getResponseHeaders().add("WWW-Authenticate", "Bearer error=\"invalid_token\"");
            exchange.sendResponseHeaders(401, -1);
        };
        List<Credentials.Refusal> refusals = new ArrayList<>();
        var credentials = new Credentials() {
            @Override
            public Map<String, String> headers() {
                return Map.of("Authorization", "Bearer " + refusals.size());
            }

            @Override
            public boolean renew(Refusal refusal) {
                return refusals.add(refusal);
            }
        };
        var call = new Request("tools/call", Mcp.object(), credentials, new Allowance(Duration.ofMinutes(1), 1));

        withClient(
                server, client -> assertThatThrownBy(() -> client.request(call)).hasMessageContaining("HTTP 401"));

        assertThat(refusals)
                .containsExactly(new Credentials.Refusal(
                        401, "Bearer error=\"invalid_token\"", Map.of("Authorization", "Bearer 0")));
        assertThat(server.headers.getLast().getFirst("Authorization")).isEqualTo("Bearer 1");
    }

    private interface Use {
        void of(ServerClient client) throws ServerFailure;
    }

    /** The gateway's own client, for limits and credentials that the shared installation does not have. */
    private static void withClient(ScriptedServer server, Use use) throws Exception {
        var settings = OutboundSettings.allowing("127.0.0.1");
        var guard = new OutboundGuard(settings, InstallationMode.DEVELOPMENT, List.of(), _ -> List.of());
        try (var http = new OutboundHttp(guard, new OutboundTrust(settings));
                var clients = new ServerClients(http)) {
            use.of(clients.create(URI.create(server.endpoint()), false, Set.of(), _ -> {}));
        }
    }

    private static void flood(HttpExchange exchange) throws IOException {
        String filler = "x".repeat(64 * 1024);
        while (true) {
            ScriptedServer.stream(exchange, filler);
        }
    }
}
