package dev.sepia.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.sun.net.httpserver.HttpExchange;
import dev.sepia.gateway.ScriptedServer.Script;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class FailingServerTest extends GatewayFixture {
    @ParameterizedTest
    @ValueSource(ints = {404, 400})
    void aRestartedServerGetsANewSessionAndTheCallRunsOnce(int status) throws IOException {
        ScriptedServer server = server("find");
        server.unknownSessionStatus = status;
        grant("notes", server.endpoint());
        call(AGENT, "notes__find");
        server.restart();
        call(AGENT, "notes__find");

        assertThat(outcomes()).containsExactly("succeeded", "succeeded");
        assertThat(server.calls).hasSize(2);
    }

    @Test
    void failingServersDropOutAloneAndSayWhy() throws IOException {
        ScriptedServer hanging = server("find");
        hanging.onList = (_, _) -> ScriptedServer.hang();
        ScriptedServer looping = server("find");
        looping.onList = (exchange, request) ->
                ScriptedServer.result(exchange, request, "{\"tools\":[],\"nextCursor\":\"again\"}");
        ScriptedServer flooding = server("find");
        flooding.onList = (exchange, _) -> flood(exchange);
        ScriptedServer down = server("find");
        grant("hanging", hanging.endpoint());
        grant("looping", looping.endpoint());
        grant("flooding", flooding.endpoint());
        grant("down", down.endpoint());
        grant("nameless", "https://missing.example.test/mcp");
        grant("well", server("find").endpoint());
        down.close();

        JsonNode listing = list(AGENT);
        assertThat(listing.path("tools").findValuesAsString("name")).containsExactly("well__find");
        assertThat(listing.path("_meta").path("dev.sepia/unavailable").findValuesAsString("reason"))
                .satisfiesExactly(
                        reason -> assertThat(reason).isEqualTo("The server hanging did not answer within 2 s."),
                        reason -> assertThat(reason).containsAnyOf("more than 256 pages", "within 2 s"),
                        reason -> assertThat(reason).contains("limit of 4 MiB"),
                        reason -> assertThat(reason).contains("does not accept connections"),
                        reason -> assertThat(reason).contains("was not found"));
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
                arguments("within 3 s", (Script) (exchange, _) -> {
                    ScriptedServer.stream(exchange, ": working\n\n");
                    ScriptedServer.hang();
                }));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("faults")
    void aCallWithAnUnknownOutcomeIsNeverRepeated(String reason, Script fault) throws IOException {
        ScriptedServer server = server("find");
        Script healthy = server.onCall;
        server.onCall = fault;
        grant("notes", server.endpoint());

        JsonNode result = call(AGENT, "notes__find").path("result");
        assertThat(result.path("isError").asBoolean()).isTrue();
        assertThat(result.at("/content/0/text").asString()).contains(reason, "may have run");
        assertThat(server.calls).hasSize(1);

        server.onCall = healthy;
        call(AGENT, "notes__find");
        assertThat(outcomes()).containsExactly("unknown", "succeeded");
    }

    @Test
    void aCallToAServerThatIsDownSaysThatItDidNotRun() throws IOException {
        ScriptedServer server = server("find");
        grant("notes", server.endpoint());
        server.close();

        assertThat(call(AGENT, "notes__find").at("/result/content/0/text").asString())
                .isEqualTo("The server notes does not accept connections. The tool did not run.");
        assertThat(outcomes()).containsExactly("not_run");
    }

    @Test
    void aRedirectIsNotFollowed() throws IOException {
        ScriptedServer elsewhere = server("find");
        ScriptedServer server = server("find");
        server.onCall = (exchange, _) -> {
            exchange.getResponseHeaders().add("Location", elsewhere.endpoint());
            exchange.sendResponseHeaders(307, -1);
        };
        grant("notes", server.endpoint());

        assertThat(call(AGENT, "notes__find").at("/result/content/0/text").asString())
                .contains("HTTP 307");
        assertThat(elsewhere.headers).isEmpty();
    }

    @Test
    void aHundredServersOfFiftyToolsListCompletely() throws IOException {
        ScriptedServer server =
                server(IntStream.range(0, 50).mapToObj(i -> "tool" + i).toArray(String[]::new));
        String page = "{\"tools\":" + server.tools + "}";
        server.onList = (exchange, request) -> ScriptedServer.result(exchange, request, page);
        IntStream.range(0, 100).forEach(i -> grant("server" + i, server.endpoint()));

        // On a busy machine, opening all the sessions may take more than one listing's time.
        await().atMost(Duration.ofSeconds(50))
                .until(() -> Set.copyOf(names(AGENT)).size() == 5_000);
    }

    private static void flood(HttpExchange exchange) throws IOException {
        String filler = "x".repeat(64 * 1024);
        while (true) {
            ScriptedServer.stream(exchange, filler);
        }
    }
}
