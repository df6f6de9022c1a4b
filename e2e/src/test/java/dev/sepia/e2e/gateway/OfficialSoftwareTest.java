package dev.sepia.e2e.gateway;

import static dev.sepia.e2e.stack.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Suppliers;
import dev.sepia.core.json.Json;
import dev.sepia.e2e.stack.JavaMcpClient;
import dev.sepia.e2e.stack.Node;
import dev.sepia.e2e.stack.Scratch;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The official clients, servers and conformance suite meet through the gateway. */
class OfficialSoftwareTest extends GatewayStory {
    private static final Supplier<String> SAMPLE = Suppliers.memoize(() -> serve("sample-server.mjs"));
    private static final Supplier<String> EVERYTHING = Suppliers.memoize(() -> serve("everything-server.mjs"));
    /** Only these are called: another of the reference server's tools fetches from the internet. */
    private static final Map<String, Map<String, Object>> CALLS = Map.of(
            "echo", Map.of("message", "世界"),
            "get-sum", Map.of("a", 1.5, "b", 2),
            "get-tiny-image", Map.of(),
            "get-resource-links", Map.of("count", 2),
            "get-structured-content", Map.of("location", "Chicago"),
            "get-annotated-message", Map.of("messageType", "error", "includeImage", true));

    @ParameterizedTest
    @ValueSource(strings = {"/sessions", "/stateless"})
    void theConformanceSuitePassesWithAServerOfEitherRevision(String server) throws IOException {
        String endpoint = urlOf(Agent.of(team, offer("sample", SAMPLE.get() + server)));

        String report =
                run("conformance.mjs", Node.installed(".bin/conformance").toString(), endpoint);

        assertThat(report.lines().filter(line -> line.startsWith("✓ ")))
                .as(report)
                .hasSize(32);
        assertThat(report).containsPattern("Total: \\d+ passed, 0 failed");
    }

    @ParameterizedTest
    @CsvSource({"2025-11-25,/sessions", "2025-11-25,/stateless", "2026-07-28,/sessions", "2026-07-28,/stateless"})
    void everyFeatureWorksInEveryPairingOfRevisions(String client, String server) throws IOException {
        String endpoint = urlOf(Agent.of(team, offer("sample", SAMPLE.get() + server)));

        assertThat(Json.MAPPER.readTree(run("sample-client.mjs", endpoint, client)))
                .isEqualTo(Json.MAPPER.readTree("""
                {"revision": "%s", "listed": true, "structured": {"city": "東京\\r\\n"}, "binary": "AP+ACg==",
                 "progress": [0, 50, 100], "answers": "first second", "resource": "test://static-text", "prompt": "x y",
                 "completion": ["x!"], "updated": "test://static-text"}""".formatted(client)));
        assertThat(audited("tool")).containsOnlyOnce("interview");
        await().until(() -> audited("outcome").contains("cancelled"));
    }

    @Test
    void theTypeScriptClientSeesTheReferenceServerAsItDoesDirectly() throws IOException {
        String one = urlOf(Agent.of(team, offer("everything", EVERYTHING.get())));
        String able = "{\"sampling\":{},\"elicitation\":{\"form\":{},\"url\":{}}}";

        JsonNode seen = Json.MAPPER.readTree(run(
                "everything-client.mjs",
                Json.MAPPER.writeValueAsString(CALLS),
                target(EVERYTHING.get(), "", "{}"),
                target(urlOf(agent), "everything__", "{}"),
                target(one, "", "{}"),
                target(EVERYTHING.get(), "", able),
                target(one, "", able)));

        assertThat(seen.get(0).get("results").findValues("isError")).isEmpty();
        assertThat(seen.get(3).get("tools").size())
                .isGreaterThan(seen.get(0).get("tools").size());
        assertThat(List.of(seen.get(1), seen.get(2))).containsOnly(seen.get(0));
        assertThat(seen.get(4)).isEqualTo(seen.get(3));
        assertThat(held()).isEmpty();
    }

    @Test
    void theJavaClientSeesTheReferenceServerAsItDoesDirectly() {
        String one = urlOf(Agent.of(team, offer("everything", EVERYTHING.get())));

        List<Object> direct = seenByJava(EVERYTHING.get(), "", "none");

        assertThat(direct).hasSizeGreaterThan(2 * CALLS.size());
        assertThat(seenByJava(urlOf(agent), "everything__", team.api().token())).isEqualTo(direct);
        assertThat(seenByJava(one, "", team.api().token())).isEqualTo(direct);
    }

    private static List<Object> seenByJava(String endpoint, String prefix, String token) {
        try (McpSyncClient client = JavaMcpClient.connect(URI.create(endpoint), () -> token)) {
            List<Object> seen = new ArrayList<>();
            client.listTools().tools().stream()
                    .filter(tool -> !tool.name().equals("simulate-research-query"))
                    .forEach(tool -> seen.add(tool.toString().replace("name=" + prefix, "name=")));
            CALLS.forEach((name, arguments) -> seen.add(client.callTool(McpSchema.CallToolRequest.builder(prefix + name)
                    .arguments(arguments)
                    .build())));
            return seen;
        }
    }

    private static String target(String endpoint, String prefix, String capabilities) {
        return "{\"endpoint\":\"%s\",\"prefix\":\"%s\",\"token\":%s,\"capabilities\":%s}"
                .formatted(endpoint, prefix, !endpoint.equals(EVERYTHING.get()), capabilities);
    }

    private static String urlOf(Agent client) {
        return client.api().url().resolve(client.path()).toString();
    }

    private String run(String script, String... arguments) throws IOException {
        Path output = Scratch.folder("node").resolve("output.log");
        ProcessBuilder command = Node.command(Node.script(script), arguments)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        command.environment().put("TOKEN", team.api().token());
        Process process = command.start();
        process.onExit().completeOnTimeout(process, 2, TimeUnit.MINUTES).join();
        process.descendants().forEach(ProcessHandle::destroy);
        process.destroy();
        assertThat(process.onExit().join().exitValue())
                .as(Files.readString(output))
                .isZero();
        return Files.readString(output);
    }

    /** Returns the address that the script prints. */
    private static String serve(String script) {
        try {
            Path output = Scratch.folder("node").resolve("output.log");
            Process process = Node.command(Node.script(script))
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .start();
            Scratch.closeAtExit(process::destroy);
            return await().until(
                            () -> Files.readString(output)
                                    .lines()
                                    .filter(line -> line.startsWith("http://"))
                                    .findFirst(),
                            Optional::isPresent)
                    .orElseThrow();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
