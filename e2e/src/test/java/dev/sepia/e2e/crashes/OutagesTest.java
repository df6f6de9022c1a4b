package dev.sepia.e2e.crashes;

import static dev.sepia.e2e.stack.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.ownership.Protected;
import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.Cluster;
import dev.sepia.e2e.stack.CountingMcpServer;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Team;
import dev.sepia.workflows.sweep.SweepSchedules;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** PostgreSQL or Temporal goes away under running work, and nothing is stranded. */
class OutagesTest {
    private final Cluster cluster = Cluster.shared();
    private final Team team = cluster.newTeam();
    private CountingMcpServer tools;
    private Protected offered;

    @BeforeEach
    void useATool() {
        tools = CountingMcpServer.overTls();
        tools.prove(Protected.proofOf(team));
        offered = Protected.declare(team, "counter", tools.endpoint());
        offered.awaitReady();
        assertThatCallsAndTokensAreServed();
    }

    @AfterEach
    void stopTheTool() {
        tools.close();
    }

    @Test
    void withoutTheDatabaseCallsFailClosedAndRunsAtAnyStageGoOnOnceItIsBack() throws Exception {
        Browser person = Browser.signedInAs(team.join("viewer"));
        var finishing = HeldApply.start(cluster);
        RunJson toApply = plan("applied", Modules.GREETER);
        RunJson toCancel = plan("cancelled", HeldApply.MODULE);
        try (var planning = HeldPlan.start(cluster)) {
            holdClaimsUntilPostgresRestarts();
            RunJson applying = team.startApply(toApply);
            RunJson cancelling = team.startApply(toCancel);
            await("both claims").until(() -> blockedClaims() == 2);

            cluster.stopPostgres();
            try {
                planning.release();
                finishing.releaseAndAwaitOpenTofu();
                assertAllUnavailable(
                        this::call, offered::exchange, () -> team.api().get(applying.path()));
                assertThat(tools.calls()).isEqualTo(1);
                Browser.Page page = person.open("/account");
                page.refused(503);
                assertThat(page.headers().firstValue("Retry-After")).contains("1");
                assertThat(finishing.directory())
                        .as("the only copy of its state")
                        .exists();
            } finally {
                cluster.startPostgres();
            }

            await("the cancel")
                    .until(() -> team.api().post(cancelling.path() + "/cancel").status() == 200);
            team.await(cancelling).is("cancelled");
            assertThat(team.await(applying)
                            .isComplete()
                            .step("apply")
                            .get("attempts")
                            .asInt())
                    .isGreaterThan(1);
            assertThat(team.log(applying)).containsOnlyOnce("Apply complete");
            finishing.assertAppliedOnce();
            planning.finish();
            assertThatCallsAndTokensAreServed();
        }
    }

    @Test
    void withoutTemporalCallsGoOnAndChangesWaitEvenForOneThatHasLostItsData() throws Exception {
        var finishing = HeldApply.start(cluster);
        var running = HeldApply.start(cluster);
        RunJson toApply = plan("applied", Modules.GREETER);
        RunJson waiting = plan("waiting", Modules.GREETER);
        RunJson applying;
        String installing;

        cluster.stopTemporal();
        try {
            applying = team.startApply(toApply).is("queued");
            Object url = cluster.serve(Modules.of(Modules.GREETER));
            installing = team.api()
                    .post(team.path() + "/install-plans", Team.installBody("new", url, Map.of()))
                    .ok("installPlan")
                    .get("planRunId")
                    .asString();
            finishing.release();
            await("state that needs no Temporal")
                    .until(() -> finishing.now().status().equals("succeeded"));
            assertThatCallsAndTokensAreServed();
            cluster.eraseTemporal();
        } finally {
            cluster.startTemporal();
        }

        team.await(applying).isComplete();
        team.await(team.run(installing)).is("waiting_approval");
        finishing.assertAppliedOnce();
        await("workflows for Runs that nobody has asked about")
                .ignoreExceptions()
                .until(() -> cluster.history(waiting.id()).contains("TIMER_STARTED")
                        && cluster.history(running.run().text("planRunId")).contains("Reattach"));
        running.release();
        running.assertAppliedOnce();
        assertThat(new SweepSchedules(cluster.temporal()).exists("housekeeping"))
                .isTrue();
    }

    private Reply call() {
        return team.api().post("/mcp" + team.path(), CountingMcpServer.call("counter", Map.of()));
    }

    private void assertThatCallsAndTokensAreServed() {
        Reply reply = call();
        assertThat(CountingMcpServer.answered(reply)).as(reply.text()).isTrue();
        assertThat(offered.exchange().ok("access_token").asString()).isNotEmpty();
    }

    /** Side by side, because each first waits a few seconds for a connection. */
    @SafeVarargs
    private static void assertAllUnavailable(Callable<Reply>... requests) throws Exception {
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (Future<Reply> reply : threads.invokeAll(List.of(requests))) {
                assertThat(reply.get().refused(503)).contains("database");
                assertThat(reply.get().header("Retry-After")).containsOnlyDigits();
            }
        }
    }

    private RunJson plan(String name, String module) {
        return team.planInstall(name, cluster.serve(Modules.of(module)));
    }

    /**
     * Holds this team's applies at the last moment of their set-up, as they write their leases. A lock would not do: a
     * shutdown may end its holder first, and let a claim commit.
     */
    private void holdClaimsUntilPostgresRestarts() throws SQLException {
        try (var database = cluster.database();
                var statement = database.createStatement()) {
            statement.execute("""
                    create function hold_claim() returns trigger language plpgsql as $$
                    begin
                        perform pg_sleep(600) from run where id = new.id and workspace_id = '%s';
                        return new;
                    end $$;
                    create trigger hold_claim before insert on lease for each row
                        when (pg_postmaster_start_time() < 'now') execute function hold_claim()""".formatted(team.workspaceId()));
        }
    }

    private int blockedClaims() throws SQLException {
        try (var database = cluster.database();
                var statement = database.createStatement();
                var row = statement.executeQuery(
                        "select count(*) from pg_stat_activity where wait_event = 'PgSleep' and query ilike 'insert into%lease%'")) {
            row.next();
            return row.getInt(1);
        }
    }
}
