package dev.sepia.e2e.operation;

import static dev.sepia.e2e.stack.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.core.json.Json;
import dev.sepia.e2e.stack.Cluster;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.SepiaProcess;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What an operator sees of a running installation: probes, metrics and logs. */
class MonitoringTest extends Installation {
    private static final Pattern ADDRESS = Pattern.compile("Health and metrics are at (http://127.0.0.1:\\d+)");

    private final SepiaProcess server = CLUSTER.server(CLUSTER.operator().url());
    private final SepiaProcess worker = CLUSTER.worker();

    @Test
    void readinessFollowsWhatEachProcessNeedsAndLivenessDoesNot() throws Exception {
        await().untilAsserted(() -> assertThat(probes()).containsOnly("200 ready"));

        CLUSTER.stopTemporal();
        try {
            assertThat(probes()).containsExactly("200 ready", "503 Temporal does not answer");
            CLUSTER.stopPostgres();
            assertThat(get(server, "/readyz")).isEqualTo("503 PostgreSQL does not answer");
            assertThat(List.of(get(server, "/livez"), get(worker, "/livez"))).containsOnly("200 alive");
        } finally {
            CLUSTER.stopPostgres();
            CLUSTER.startPostgres();
            CLUSTER.startTemporal();
        }

        await().untilAsserted(() -> assertThat(probes()).containsOnly("200 ready"));
    }

    @Test
    void aWorkerThatStartsWithoutTemporalWaitsUnreadyAndThenWorks() throws Exception {
        worker.close();
        CLUSTER.stopTemporal();
        SepiaProcess waiting;
        try {
            waiting = CLUSTER.startWorker(Cluster.WORKER, NEIGHBOURS);
            await().untilAsserted(() -> assertThat(get(waiting, "/readyz")).isEqualTo("503 Temporal does not answer"));
            assertThat(get(waiting, "/livez")).isEqualTo("200 alive");
            assertThat(waiting.output()).contains("Waiting for Temporal", "SEPIA_TEMPORAL_ADDRESS");
        } finally {
            CLUSTER.startTemporal();
        }

        waiting.awaitUntil(() -> get(waiting, "/readyz").equals("200 ready"));
        RunJson plan = planGreeter("late").is("waiting_approval");
        WEBHOOK.answered(204, plan.id());
    }

    @Test
    void metricsCountRequestsAndRunsAndNameNoWorkspace() throws IOException {
        double waiting = metric(server, "sepia_runs_open{status=\"waiting_approval\"}");
        String offered = "sepia_runs_transitions_total{status=\"waiting_approval\",type=\"plan\"}";
        double offers = metric(worker, offered);

        planGreeter("greeter").is("waiting_approval");

        assertThat(metric(server, "sepia_runs_open{status=\"waiting_approval\"}"))
                .isEqualTo(waiting + 1);
        await().until(() -> metric(worker, offered) == offers + 1);
        assertThat(get(server, "/metrics"))
                .containsPattern(
                        "sepia_http_requests_seconds_count\\{route=\"/api/v1/workspaces/\\{\\w+}/install-plans\",status=\"201\"}")
                .contains("jvm_memory_used_bytes")
                .doesNotContain(team.workspaceId(), "greeter");
        assertThat(get(CLUSTER.operator().url().resolve("/metrics"))).doesNotContain("jvm_memory_used_bytes");
    }

    @Test
    void logsLeadFromARequestToItsRunAndOnToTheWorker() {
        Reply reply = team.api()
                .post(
                        team.path() + "/install-plans" + Team.WAIT,
                        Team.installBody("broken", CLUSTER.serve(Modules.of("not a module")), Map.of()));
        String plan = reply.ok("installPlan").get("planRunId").asString();

        assertThat(logged(server, "requestId", reply.header("X-Request-Id")))
                .anySatisfy(line -> assertThat(line.path("runId").asString("")).isEqualTo(plan));
        await().untilAsserted(() -> assertThat(logged(worker, "planRunId", plan))
                .anySatisfy(line -> assertThat(line.has("errorCode")).isTrue())
                .allSatisfy(line -> assertThat(line.propertyNames())
                        .contains("@timestamp", "level", "message")
                        .doesNotContain("RunId")));
        assertThat(server.output() + worker.output())
                .doesNotContain(team.api().token(), "secret-path", Receiver.SECRET);
    }

    /** Fails on a line that is not JSON. */
    private static List<JsonNode> logged(SepiaProcess process, String field, String value) {
        return process.output()
                .lines()
                .map(Json.MAPPER::readTree)
                .filter(line -> line.path(field).asString("").equals(value))
                .toList();
    }

    private List<String> probes() throws IOException {
        return List.of(get(server, "/readyz"), get(worker, "/readyz"));
    }

    private static double metric(SepiaProcess process, String series) throws IOException {
        return get(process, "/metrics")
                .lines()
                .filter(line -> line.startsWith(series + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(series.length())))
                .findFirst()
                .orElseThrow();
    }

    private static String get(SepiaProcess process, String path) throws IOException {
        return get(URI.create(ADDRESS.matcher(process.output())
                        .results()
                        .findFirst()
                        .orElseThrow()
                        .group(1)
                + path));
    }

    /** The status and the body. */
    private static String get(URI url) throws IOException {
        var connection = (HttpURLConnection) url.toURL().openConnection();
        int status = connection.getResponseCode();
        try (InputStream body = status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
            return status + " " + (body == null ? "" : new String(body.readAllBytes(), UTF_8).strip());
        }
    }
}
