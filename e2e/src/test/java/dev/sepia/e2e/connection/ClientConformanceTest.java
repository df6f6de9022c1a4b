package dev.sepia.e2e.connection;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.sepia.activities.fixtures.Programs;
import dev.sepia.core.json.Json;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Node;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.Scratch;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The official conformance suite plays the servers, and a Connection is the client. This story is the person. */
class ClientConformanceTest extends ConnectionStory {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private static final Map<String, String> REFUSALS = Map.of(
            "auth/resource-mismatch", ".*meant for another resource.*", "auth/scope-retry-limit", ".*HTTP 4(03|10).*");

    private final Map<String, String> outcomes = new ConcurrentHashMap<>();

    ClientConformanceTest() {
        super(DevStack.shared());
    }

    @ParameterizedTest
    @CsvSource({"auth,13", "draft,3", "backcompat,1", "extensions,0"})
    void everyScenarioPassesButThoseThatAreListedWithAReason(String suite, int passing) throws IOException {
        HttpServer person =
                HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 64, "/", exchange -> {
                    try (exchange) {
                        JsonNode scenario = Json.MAPPER.readTree(exchange.getRequestBody());
                        outcomes.put(scenario.get("name").asString(), outcome(scenario));
                        exchange.sendResponseHeaders(204, -1);
                    }
                });
        person.start();
        try {
            String client = "node %s %d"
                    .formatted(
                            Node.script("conformance-client.mjs"),
                            person.getAddress().getPort());
            String report = Programs.run(
                    Scratch.folder("conformance"),
                    "node",
                    Node.installed(".bin/conformance").toString(),
                    "client",
                    "--suite",
                    suite,
                    "--command",
                    client,
                    "--timeout",
                    "150000",
                    "--expected-failures",
                    Node.script("conformance-client.yml").toString());

            List<String> passed = report.lines()
                    .filter(line -> line.matches("✓ auth/\\S+: \\d+ passed.*"))
                    .map(line -> line.substring(2, line.indexOf(':')))
                    .toList();
            assertThat(passed).as(report).hasSize(passing);
            // The suite watches the requests alone, so the story checks that the call got through.
            passed.forEach(
                    name -> assertThat(outcomes.get(name)).as(name).matches(REFUSALS.getOrDefault(name, "test")));
        } catch (IllegalStateException failure) {
            throw new AssertionError(outcomes.toString(), failure);
        } finally {
            person.stop(0);
        }
    }

    /** What the scenario's first tool returns, or why it could not be called. */
    private String outcome(JsonNode scenario) {
        var settings = new HashMap<String, Object>(Map.of("url", scenario.get("url")));
        if (scenario.has("client_secret")) {
            settings.put("client", Map.of("id", scenario.get("client_id"), "secret", scenario.get("client_secret")));
        }
        Reply reply = tryToAdd(settings);
        if (reply.status() != 201) {
            return reply.text();
        }
        String id = reply.ok("mcpConnection").get("id").asString();
        try {
            return use(id);
        } catch (AssertionError stuck) {
            return stuck.getMessage();
        } finally {
            admin.api().delete(path(id)).ok();
        }
    }

    private String use(String id) {
        consent(id);
        approveTools();
        List<String> tools = tools(admin);
        if (tools.isEmpty()) {
            return admin.api().post(path(id) + "/check").text();
        }
        String result = call(admin, tools.getFirst());
        if (!result.contains("needs more access")) {
            return result;
        }
        consent(id);
        return call(admin, tools.getFirst());
    }

    private void consent(String id) {
        URI request = begin(admin, id).leavesFor();
        assertThat(request).hasHost("localhost");
        var answer = HTTP.sendAsync(HttpRequest.newBuilder(request).build(), HttpResponse.BodyHandlers.discarding())
                .join();
        browser(admin)
                .open(answer.headers().firstValue("Location").orElseThrow(AssertionError::new))
                .ok();
    }
}
