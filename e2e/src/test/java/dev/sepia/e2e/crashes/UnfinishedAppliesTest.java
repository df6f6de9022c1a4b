package dev.sepia.e2e.crashes;

import static dev.sepia.e2e.crashes.HeldApply.FIRST;
import static dev.sepia.e2e.crashes.HeldApply.SECOND;
import static dev.sepia.e2e.crashes.HeldApply.recovery;
import static dev.sepia.e2e.stack.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.stack.Cluster;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

/** An apply fails, is cancelled or runs out of time. What it had done by then is never forgotten. */
class UnfinishedAppliesTest {
    private final Cluster cluster = Cluster.shared();

    @Test
    void whatWasCreatedBeforeAFailureIsNotCreatedAgain() throws IOException {
        var apply = HeldApply.start(cluster);
        Team team = apply.team();
        apply.release("echo out of quota; exit 1");

        RunJson failed = apply.awaitDelivery();
        assertThat(failed.failure()).contains("out of quota");
        assertThat(failed.json().has("recovery")).isFalse();
        assertThat(apply.stateKinds()).containsExactly("partial");
        assertThat(team.capsule(failed.capsuleId()).get("status").asString()).isEqualTo("error");
        String first = apply.ids().get(FIRST);

        RunJson plan = team.retry(failed);
        assertThat(plan.json().get("planResources").findValuesAsString("address"))
                .containsExactly(SECOND);
        var again = HeldApply.start(cluster, team, plan);
        again.release();
        again.awaitDelivery().isComplete();
        Histories.offer("failed-and-replaced", cluster, failed);
        assertThat(again.ids()).containsOnlyKeys(FIRST, SECOND).containsEntry(FIRST, first);
    }

    @Test
    void aResourceThatFailedHalfwayBeforeAKillIsNamedToo() throws IOException {
        Team team = cluster.newTeam();
        Object url = cluster.serve(Modules.of(HeldApply.MODULE + """
                resource "terraform_data" "broken" {
                  provisioner "local-exec" { command = "until [ -e break ]; do sleep 0.2; done; exit 1" }
                }
                """));
        var apply = HeldApply.start(cluster, team, team.planInstall("held", url));
        Files.createFile(apply.directory().resolve("work/source/break"));
        await("the error").until(() -> team.log(apply.run()).contains("broken: Creation errored"));

        apply.killOpenTofu();

        assertThat(recovery(apply.awaitDelivery(), "inFlight"))
                .containsExactlyInAnyOrder(SECOND, "terraform_data.broken");
    }

    @Test
    void aPoliteCancelKeepsWhatHadFinished() {
        var apply = HeldApply.start(cluster);
        apply.team().join("member").api().post(apply.run().path() + "/cancel").refused(403);

        apply.post("cancel", Map.of()).ok();

        RunJson cancelled = apply.awaitDelivery().is("cancelled");
        assertThat(cancelled.json().at("/recovery/unrecorded")).isEmpty();
        assertThat(apply.stateKinds()).containsExactly("partial");
        assertThat(apply.ids()).containsKey(FIRST);
        assertThat(apply.post("cancel", Map.of()).refused(409)).contains("is cancelled");
        apply.team().plan(cancelled.capsuleId(), Map.of()).is("waiting_approval");
    }

    @Test
    void anOpenTofuThatIgnoresTheCancelIsKilledOnRequest() throws IOException {
        HeldApply apply = cancelledInVain();

        apply.post("cancel", Map.of("force", true)).ok();

        assertKilled(apply);
    }

    @Test
    void anOpenTofuThatIgnoresTheCancelIsKilledAfterTheGracePeriod() throws Exception {
        HeldApply apply = cancelledInVain();

        letTimePass(apply, "11 minutes");

        assertKilled(apply);
    }

    @Test
    void anApplyIsStoppedPolitelyAtItsTimeLimit() throws SQLException {
        var apply = HeldApply.start(cluster);

        letTimePass(apply, "3 hours");

        assertThat(apply.awaitDelivery().is("failed").text("errorCode")).isEqualTo("time_limit");
        assertThat(apply.ids()).containsKey(FIRST);
    }

    @Test
    void anImportIsRefusedWhereTheStateStillHasTheResourceThatWasReplaced() throws IOException {
        var installed = HeldApply.start(cluster);
        installed.release();
        Team team = installed.team();
        RunJson replace = team.plan(installed.awaitDelivery().capsuleId(), Map.of("variables", Map.of("edition", 2)));
        var killed = HeldApply.start(cluster, team, replace);

        killed.killOpenTofu();

        RunJson failed = killed.awaitDelivery().is("failed");
        assertThat(recovery(failed, "unrecorded")).containsExactly(FIRST);
        String id = failed.json().at("/recovery/unrecorded/0/id").asString();
        assertThat(killed.post("recover", HeldApply.imports(FIRST, id)).refused(409))
                .contains("tofu state rm");

        var state = (ObjectNode) team.state(failed.capsuleId());
        state.withArrayProperty("resources")
                .removeIf(resource -> resource.get("name").asString().equals("first"));
        state.put("serial", state.get("serial").asInt() + 1);
        team.api()
                .post("/capsules/" + failed.capsuleId() + "/state-versions", state)
                .ok();
        RunJson recovering = team.post(failed.path() + "/recover", HeldApply.imports(FIRST, id));
        assertThat(team.api()
                        .get(recovering.is("waiting_approval").path() + "/diff")
                        .text())
                .contains(id);
    }

    @Test
    void aPlanThatIsKilledInInitIsTriedAgainByItself() throws IOException {
        try (var plan = HeldPlan.start(cluster)) {
            plan.killOpenTofu();

            plan.awaitDownloads(2);
            assertThat(plan.finish().step("plan").get("attempts").asInt()).isEqualTo(2);
            Histories.offer("waiting-for-review", cluster, plan.run());
        }
    }

    @Test
    void aCancelledPlanIsStoppedAtOnce() throws IOException {
        try (var plan = HeldPlan.start(cluster)) {
            plan.team().post(plan.run().path() + "/cancel", Map.of()).is("cancelled");

            await("the removal of its directory").until(() -> Files.notExists(plan.directory()));
            cluster.temporal().newUntypedWorkflowStub(plan.run().id()).getResult(Void.class);
            Histories.offer("cancelled", cluster, plan.run());
        }
    }

    @Test
    void theLogArrivesWhileTheApplyIsStillRunning() throws IOException {
        var apply = HeldApply.start(cluster);
        try (Stream<String> stream = apply.team().api().stream(apply.run().path() + "/stream")) {
            Iterator<String> events = stream.iterator();
            readUntil(events, "(local-exec): waiting");

            apply.release("echo halfway; until [ -e finish ]; do sleep 0.2; done");
            readUntil(events, "(local-exec): halfway");
            apply.now().is("running");

            Files.createFile(apply.directory().resolve("work/source/finish"));
            readUntil(events, "Apply complete");
            readUntil(events, "\"inProgress\":false");
        }
    }

    private HeldApply cancelledInVain() throws IOException {
        var apply = HeldApply.start(cluster);
        apply.freezeOpenTofu();
        apply.post("cancel", Map.of()).ok();
        await("the polite stop").until(() -> Files.exists(apply.directory().resolve("processes/apply/stopping")));
        apply.now().is("running");
        return apply;
    }

    private static void assertKilled(HeldApply apply) {
        RunJson cancelled = apply.awaitDelivery().is("cancelled");
        assertThat(recovery(cancelled, "unrecorded")).containsExactly(FIRST);
        assertThat(recovery(cancelled, "inFlight")).containsExactly(SECOND);
    }

    /** Moves the lease's deadline back, under the lock that the worker renews it with. */
    private void letTimePass(HeldApply apply, String interval) throws SQLException {
        try (var database = cluster.database();
                var update = database.prepareStatement("""
                        update lease set stop_at = stop_at - ?::interval
                        where id = ? and exists (select from capsule where id = ? for update)""")) {
            update.setString(1, interval);
            update.setString(2, apply.run().id());
            update.setString(3, apply.run().capsuleId());
            assertThat(update.executeUpdate()).isEqualTo(1);
        }
    }

    /** Throws if the stream ends first. */
    private static void readUntil(Iterator<String> events, String text) {
        String line = events.next();
        while (!line.contains(text)) {
            line = events.next();
        }
    }
}
