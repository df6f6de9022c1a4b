package dev.sepia.e2e.gateway;

import static dev.sepia.e2e.stack.Patience.await;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.stack.Cluster;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The audit of calls is exact in a crowd, and outlives a crash of PostgreSQL. */
class CallRecordsTest extends GatewayStory {
    private final Cluster cluster = Cluster.shared();
    private ScriptedServer server;

    CallRecordsTest() {
        super(Cluster.shared());
    }

    @BeforeEach
    void callUntilNothingElseIsWritten() throws IOException {
        server = server("find");
        offer("notes", server.endpoint());
        IntStream.range(0, 3).forEach(_ -> agent.call("notes__find"));
    }

    @Test
    void callsThatBeginTogetherAreCountedForTheirOwnPrincipalAndEachHearsItsOwnAnswer() {
        Team other = team.join("member");
        Team guessing = team.join("member");
        team.api()
                .put(team.path() + "/call-policy", Map.of("callsPerMinute", 10))
                .ok();
        // What the server presumes of the owner's access is now outdated, so some calls begin twice.
        offer("diary", server.endpoint());

        Map<String, Long> heard;
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            Map<Team, String> tools = Map.of(team, "notes__find", other, "diary__find", guessing, "none__find");
            List<CompletableFuture<String>> calls = IntStream.range(0, 20)
                    .boxed()
                    .flatMap(_ -> tools.keySet().stream())
                    .map(caller -> CompletableFuture.supplyAsync(() -> hear(caller, tools.get(caller)), threads))
                    .toList();
            heard = calls.stream().collect(groupingBy(CompletableFuture::join, counting()));
        }

        assertThat(heard)
                .isEqualTo(Map.of(
                        "notes__find: ", 7L,
                        "notes__find: You may make 10 calls a minute", 13L,
                        "diary__find: ", 10L,
                        "diary__find: You may make 10 calls a minute", 10L,
                        "none__find: Unknown tool: none__find", 10L,
                        "none__find: You may make 10 calls a minute", 10L));
        assertThat(decisionsOf(team)).isEqualTo(Map.of("allowed", 10L, "rate_limited", 1L));
        assertThat(decisionsOf(other)).isEqualTo(Map.of("allowed", 10L, "rate_limited", 1L));
        assertThat(decisionsOf(guessing)).isEqualTo(Map.of("unknown_tool", 10L, "rate_limited", 1L));
        assertThat(server.calls).hasSize(20);
    }

    @Test
    void aRecordIsOnDiskBeforeItsToolRunsAndItsOutcomeBeforeTheReply() throws Exception {
        // Otherwise PostgreSQL would soon write out a commit that had not waited for the disk.
        configure("set wal_writer_delay = '10s'");
        try {
            agent.call("notes__find");
            cluster.killPostgres();
            assertThat(outcomesAfterARestart()).hasSize(4).containsOnly("succeeded");

            server.onCall = (exchange, request) -> {
                cluster.killPostgres();
                ScriptedServer.result(exchange, request, "{\"content\":[]}");
            };
            assertThat(Agent.text(agent.call("notes__find"))).contains("withholds its result");
            assertThat(outcomesAfterARestart()).hasSameSizeAs(server.calls).endsWith("running");
        } finally {
            configure("reset wal_writer_delay");
        }
    }

    private static String hear(Team caller, String tool) {
        return tool + ": " + Agent.text(Agent.of(caller).call(tool)).replaceFirst(" in this Workspace.*", "");
    }

    private Map<String, Long> decisionsOf(Team caller) {
        return calls().stream()
                .filter(call -> call.get("principalId").asString().equals(caller.principalId()))
                .collect(groupingBy(call -> call.get("decision").asString(), counting()));
    }

    private List<String> outcomesAfterARestart() throws IOException, InterruptedException {
        cluster.startPostgres();
        await("the server's connections")
                // The pool hands out a connection unchecked for half a second after its last use.
                .pollDelay(Duration.ofSeconds(1))
                .until(() -> team.api().get(team.path() + "/calls").status() == 200);
        return audited("outcome");
    }

    private void configure(String change) throws SQLException {
        try (var database = cluster.database();
                var statement = database.createStatement()) {
            statement.execute("alter system " + change);
            statement.execute("select pg_reload_conf()");
        }
    }
}
