package dev.sepia.e2e.crashes;

import static dev.sepia.e2e.crashes.HeldApply.FIRST;
import static dev.sepia.e2e.crashes.HeldApply.SECOND;
import static dev.sepia.e2e.crashes.HeldApply.imports;
import static dev.sepia.e2e.crashes.HeldApply.recovery;
import static dev.sepia.e2e.stack.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.core.run.RunId;
import dev.sepia.core.sealing.SealedName;
import dev.sepia.e2e.console.Tab;
import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.Cluster;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.SepiaProcess;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A worker is stopped, killed or frozen in the middle of its work. Several Runs share each mishap. */
class WorkerStopsTest {
    private static final String SPARE = "spare";

    private final Cluster cluster = Cluster.shared();

    @AfterEach
    void leaveOneOrdinaryWorker() {
        if (cluster.worker(SPARE) != null) {
            cluster.worker(SPARE).kill();
        }
        if (cluster.worker().handle().isAlive()) {
            cluster.worker().signal("CONT");
        } else {
            cluster.startWorker(Cluster.WORKER, Map.of());
        }
    }

    @Test
    void onSigtermAWorkerFinishesWhatItHasAndTakesNothingNew() throws IOException {
        var apply = HeldApply.start(cluster);
        Team team = cluster.newTeam();
        RunJson later = team.planInstall("later", cluster.serve(Modules.of(Modules.GREETER)));
        try (var plan = HeldPlan.start(cluster)) {
            SepiaProcess worker = cluster.worker();
            worker.signal("TERM");
            worker.awaitUntil(() -> worker.output().contains("Taking no more work"));

            long beat = lastHeartbeat(plan.run());
            await("a heartbeat during the drain").until(() -> lastHeartbeat(plan.run()) > beat + 2);
            RunJson queued = team.startApply(later);
            apply.release();
            plan.release();
            worker.awaitExit();

            assertThat(apply.now().status()).isEqualTo("succeeded");
            assertThat(apply.directory()).doesNotExist();
            team.run(queued.id()).is("queued");

            cluster.startWorker(Cluster.WORKER, Map.of());
            apply.assertAppliedOnce();
            assertThat(plan.finish().step("plan").get("attempts").asInt()).isEqualTo(1);
            team.await(queued).isComplete();
        }
    }

    @Test
    void afterSigkillARestartedWorkerTakesUpItsAppliesAndNamesWhatAKilledOneLeft() throws IOException {
        var stillRunning = HeldApply.start(cluster);
        var finishedMeanwhile = HeldApply.start(cluster);
        var killedToo = HeldApply.start(cluster);
        var givenUp = HeldApply.start(cluster);
        givenUp.checkpoint();
        await("the checkpoint's copy").until(() -> hasCheckpoint(givenUp.run()));
        Browser admin = Browser.signedInAs(givenUp.team().join("admin"));
        String page = givenUp.team().page(givenUp.run().path());
        Browser.Page whileAlive = admin.open(page).ok();
        assertThat(whileAlive.text()).doesNotContain("Give the worker up");

        try (var plan = HeldPlan.start(cluster)) {
            cluster.worker().kill();
            killedToo.killOpenTofu();
            finishedMeanwhile.releaseAndAwaitOpenTofu();
            assertHeld(givenUp);
            Browser.Page silent = await("the console to notice, with no worker left to do so")
                    .until(() -> admin.open(page), seen -> seen.text().contains("fallen silent"));
            String news = whileAlive.html().select("[hx-get*=news]").attr("hx-get");
            assertThat(admin.open(news).headers().firstValue("HX-Refresh")).hasValue("true");
            assertThat(silent.html().select("button").eachText()).contains("Give the worker up");
            givenUp.post("resolve", Map.of()).ok();
            cluster.startWorker(Cluster.WORKER, Map.of());
            plan.awaitDownloads(2);
            assertThat(plan.finish().step("plan").get("attempts").asInt()).isEqualTo(2);
        }

        assertRecoversByImport(killedToo);
        stillRunning.release();
        stillRunning.assertAppliedOnce();
        finishedMeanwhile.assertAppliedOnce();
        givenUp.awaitDelivery();
        assertThat(givenUp.stateKinds()).as("its returning worker stopped it").containsExactly("set_aside", "partial");
        assertThat(givenUp.ids()).as("the checkpoint is the state").containsOnlyKeys(FIRST);
        Histories.offer("reattached", cluster, stillRunning.run());
    }

    @Test
    void aWorkerKeepsToItsSizeWithTheAppliesThatItInheritsAndToItsTimeLimit() throws IOException {
        var inherited = HeldApply.start(cluster);
        cluster.worker().kill();
        cluster.startWorker(Cluster.WORKER, Map.of("SEPIA_WORKER_PROCESSES", "1", "SEPIA_RUNS_TIME_LIMIT", "4s"));
        try (var plan = HeldPlan.request(cluster)) {
            await("its first step to be on offer")
                    .ignoreExceptions()
                    .until(() -> cluster.history(plan.run().id()).contains("ACTIVITY_TASK_SCHEDULED"));
            await("a full worker to take nothing")
                    .during(Duration.ofSeconds(1))
                    .atMost(Duration.ofSeconds(20))
                    .until(() -> plan.team().run(plan.run().id()).status().equals("queued"));

            inherited.release();

            assertThat(plan.team().await(plan.run()).failure()).contains("time limit of 4 seconds");
            assertThat(plan.directory()).doesNotExist();
            inherited.assertAppliedOnce();
        } finally {
            cluster.worker().kill();
        }
    }

    @Test
    void aFrozenWorkersPlanMovesOnAndItsAppliesWaitForTheirStateOrAnAdmin() throws Exception {
        var awaited = HeldApply.start(cluster);
        var givenUp = HeldApply.start(cluster);
        HeldPlan portable = planThatWroteFiles();
        assertThat(givenUp.post("resolve", Map.of()).refused(409)).contains("whose worker is lost");
        try (var plan = HeldPlan.start(cluster)) {
            cluster.worker().signal("STOP");
            // This closes the frozen worker's open polls. Each would swallow a task, and add 10 seconds to the story.
            cluster.killTemporal();
            cluster.startTemporal();
            cluster.startWorker(SPARE, Map.of());

            RunJson appliedElsewhere = portable.team().startApply(portable.finish());

            plan.awaitDownloads(2);
            RunJson planned = plan.finish();
            assertBlocked(awaited);
            assertBlocked(givenUp);
            assertThat(portable.team()
                            .log(portable.team().await(appliedElsewhere).isComplete()))
                    .contains("written by the plan");

            giveTheWorkerUp(givenUp);
            RunJson replanned = givenUp.team().retry(givenUp.run()).is("waiting_approval");
            assertThat(recovery(replanned, "unrecorded")).containsExactly(FIRST);

            givenUp.releaseAndAwaitOpenTofu();
            cluster.worker().signal("CONT");

            await("the lease's return").until(() -> awaited.now().status().equals("running"));
            awaited.release();
            awaited.assertAppliedOnce();
            assertSetAside(givenUp);
            Histories.offer("worker-lost-and-back", cluster, awaited.run());
            await("the old attempt's end").until(() -> Files.notExists(plan.directory()));
            assertThat(plan.team().run(planned.id()).text("planDigest")).isEqualTo(planned.text("planDigest"));
        }
    }

    /** Its child module's server is gone by the time it is applied, so all its files must travel with it. */
    private HeldPlan planThatWroteFiles() throws IOException {
        try (var plan = HeldPlan.start(cluster)) {
            // As a data source does that builds an archive.
            Files.writeString(plan.directory().resolve("work/source/built.txt"), "written by the plan");
            plan.finish();
            return plan;
        }
    }

    private void assertRecoversByImport(HeldApply killed) throws IOException {
        Team team = killed.team();
        RunJson failed = killed.awaitDelivery().is("failed");
        assertThat(failed.text("errorCode")).isEqualTo("apply_killed");
        assertThat(recovery(failed, "unrecorded")).containsExactly(FIRST);
        assertThat(recovery(failed, "inFlight")).containsExactly(SECOND);
        assertThat(killed.ids()).isEmpty();
        assertThat(team.api().list(team.path() + "/runs", "runs"))
                .as("nothing is planned or applied by itself")
                .hasSize(2);

        String id = failed.json().at("/recovery/unrecorded/0/id").asString();
        assertThat(killed.post("recover", imports("terraform_data.other", id)).refused(400))
                .contains("recovery list");
        RunJson plan = team.post(failed.path() + "/recover", imports(FIRST, id));
        assertThat(plan.json().at("/summary/add").asInt()).isEqualTo(1);
        assertThat(plan.json().at("/summary/imports").asInt()).isEqualTo(1);
        var recovering = HeldApply.start(cluster, team, plan);
        recovering.release();
        recovering.awaitDelivery().isComplete();

        assertThat(recovering.ids()).containsOnlyKeys(FIRST, SECOND).containsEntry(FIRST, id);
        Histories.offer("applied", cluster, recovering.run());
        assertThat(killed.post("recover", imports(FIRST, id)).refused(409)).contains("applied since");
        assertThat(Browser.signedInAs(team.join("admin"))
                        .open(team.page(failed.path()))
                        .text())
                .contains("may exist", "has replaced it")
                .doesNotContain("Plan the imports", "Retry");
    }

    private static void giveTheWorkerUp(HeldApply lost) {
        if (!Tab.isAvailable()) {
            lost.post("resolve", Map.of()).ok();
            return;
        }
        try (var tab = Tab.signedInAs(lost.team().join("admin"))) {
            tab.open(lost.run().path()).shows("OpenTofu may still be running").look("run-worker-lost");
            tab.press("Give the worker up")
                    .shows("an admin gave it up", "Plan the imports")
                    .look("run-worker-given-up");
        }
    }

    private static void assertBlocked(HeldApply lost) {
        RunJson run = lost.awaitError("lease_lost");
        assertThat(recovery(run, "unrecorded")).containsExactly(FIRST);
        assertThat(recovery(run, "inFlight")).containsExactly(SECOND);
        assertThat(lost.post("retry", Map.of()).refused(409)).contains("held by the apply");
        assertHeld(lost);
    }

    private static void assertHeld(HeldApply apply) {
        String plan = "/capsules/" + apply.run().capsuleId() + "/plan";
        assertThat(apply.team().api().post(plan, Map.of()).refused(409)).contains("held by the apply");
    }

    private static void assertSetAside(HeldApply givenUp) {
        Team team = givenUp.team();
        RunJson run = givenUp.awaitDelivery().is("failed");
        assertThat(run.text("errorCode")).isEqualTo("lease_resolved");
        assertThat(givenUp.stateKinds()).containsExactly("set_aside");
        assertThat(team.capsule(run.capsuleId()).has("currentStateVersionId")).isFalse();

        String late = givenUp.stateVersions().getFirst().get("id").asString();
        JsonNode state = team.api().get("/state-versions/" + late + "/state").ok();
        assertThat(HeldApply.idsIn(state)).containsOnlyKeys(FIRST, SECOND);
        assertThat(recovery(run, "unrecorded")).containsExactly(FIRST, SECOND);
    }

    private boolean hasCheckpoint(RunJson apply) throws SQLException {
        try (var database = cluster.database();
                var query = database.prepareStatement("select from sealed_chunk where name = ?")) {
            query.setString(
                    1, SealedName.of("checkpoint", new RunId(apply.id())).value());
            return query.executeQuery().next();
        }
    }

    /** In seconds. */
    private long lastHeartbeat(RunJson plan) {
        return cluster.temporal()
                .newUntypedWorkflowStub(plan.id())
                .describe()
                .getRawDescription()
                .getPendingActivities(0)
                .getLastHeartbeatTime()
                .getSeconds();
    }
}
