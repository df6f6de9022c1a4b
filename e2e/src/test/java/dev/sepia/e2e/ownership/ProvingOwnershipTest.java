package dev.sepia.e2e.ownership;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.activities.fixtures.TestCertificateAuthority;
import dev.sepia.e2e.stack.Cli;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.NameServer;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Scratch;
import dev.sepia.e2e.stack.Team;
import dev.sepia.workflows.TemporalConnection;
import dev.sepia.workflows.sweep.SweepSchedules;
import dev.sepia.workflows.sweep.SweepWorkflow;
import io.temporal.client.WorkflowOptions;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** An {@code oauth2} binding is Ready only while its Interface's owner has proved the endpoint. */
class ProvingOwnershipTest {
    private static final String UNPROVED = "NotReady OAuthResourceUnauthorized";

    private final DevStack stack = DevStack.shared();
    private final Team team = stack.newTeam();

    @AutoClose
    private final HostedApp app = new HostedApp();

    ProvingOwnershipTest() throws IOException {}

    @Test
    void anInstallWithoutProofParksWithTheRemedyAndARetryFinishesIt() {
        RunJson plan = Protected.plan(team, "notes", app.endpoint());
        RunJson parked = team.apply(plan).is("succeeded");
        Protected notes = Protected.of(team, plan);

        JsonNode step = parked.step("prove_ownership");
        assertThat(step.get("status").asString()).isEqualTo("failed");
        assertThat(step.get("attempts").asInt()).isGreaterThan(1);
        assertThat(step.at("/error/message").asString())
                .contains("answered 404", Protected.proofOf(team, plan), app.origin() + "/.well-known/sepia-ownership");
        assertThat(notes.readiness())
                .isEqualTo(UNPROVED + " " + step.at("/error/message").asString());
        notes.exchange().refused(404);

        app.serve(Protected.proofOf(team, plan));
        RunJson finished = team.retry(parked).isComplete();

        assertThat(finished.step("apply").get("attempts").asInt()).isEqualTo(1);
        assertThat(notes.readiness()).isEqualTo("Ready Resolved");
        assertThat(notes.exchange().ok("resource").asString()).isEqualTo(app.endpoint());
        assertThat(notes.events("ownership.").stream()
                        .map(event -> event.get("action").asString()))
                .containsExactly("ownership.unproved", "ownership.proved");
        assertThat(notes.events("interface_token.probed")).hasSize(1);
    }

    @Test
    void onlyAChangeWithSomethingToProveRunsTheRegularActivity() {
        RunJson proving = Protected.plan(team, "notes", app.endpoint());
        app.serve(Protected.proofOf(team, proving));
        team.apply(proving).isComplete();
        RunJson plain = team.planInstall("plain", Modules.of(Modules.GREETER).url());
        team.apply(plain).isComplete();

        assertThat(wholeHistory(proving)).contains("ProveOwnership");
        assertThat(wholeHistory(plain)).contains("ClaimResources").doesNotContain("ProveOwnership");
    }

    @Test
    void aSecondCapsuleCannotClaimTheResourceUriUntilTheFirstIsDestroyed() {
        Team rival = stack.newTeam();
        RunJson first = Protected.plan(team, "notes", app.endpoint());
        RunJson second = Protected.plan(rival, "notes", app.origin().toUpperCase(Locale.ROOT) + "/x/../mcp");
        app.serve(Protected.proofOf(team, first), Protected.proofOf(rival, second), Protected.proofOf(rival));
        team.apply(first).isComplete();

        RunJson parked = rival.apply(second);

        assertThat(parked.step("prove_ownership").at("/error/code").asString()).isEqualTo("resource_conflict");
        assertThat(Protected.of(rival, second).readiness())
                .startsWith("NotReady OAuthResourceConflict")
                .doesNotContain(Protected.of(team, first).id());
        Protected.declare(rival, "neighbour", app.origin() + "/other").awaitReady();

        team.destroy(first.capsuleId());
        rival.retry(parked).isComplete();
        assertThat(Protected.of(rival, second).exchange().ok("resource").asString())
                .isEqualTo(app.endpoint());
    }

    @Test
    void aTxtRecordProvesAHostThatSepiaCannotReach() {
        String host = team.workspaceId().replace('_', '-') + ".example.test";
        NameServer.shared().publish("_sepia-ownership." + host, "sepia-ownership=ws_someone_else");
        Protected notes = Protected.declare(team, "notes", "https://" + host + ":443/mcp");
        assertThat(notes.ownership().at("/error/message").asString())
                .contains("DNS has no such record", "_sepia-ownership." + host);
        new Cli(team).run("interfaces", "prove", "notes").exits(1);

        NameServer.shared().publish("_sepia-ownership." + host, "v=spf1 -all", Protected.proofOf(team));

        assertThat(new Cli(team).ok("interfaces", "prove", "notes")).contains("dns_record");
        assertThat(notes.exchange().ok("resource").asString()).isEqualTo("https://" + host + "/mcp");
    }

    @Test
    void theChallengeIsAWholeLineOfAFileHoweverItWasSaved() {
        String proof = Protected.proofOf(team);
        Protected notes = Protected.declare(team, "notes", app.endpoint());

        app.serve(302, proof.getBytes(UTF_8));
        assertThat(problem(notes)).contains("a redirect is not followed");
        app.serve("<p>No page named " + proof + "</p>", proof + "0");
        assertThat(problem(notes)).contains("does not have the line");
        app.serve(proof, "#".repeat(2 << 20));
        assertThat(problem(notes)).contains("larger than 1 MiB");

        app.serve(200, ("\uFEFF" + proof + " \r\nother\r\n").getBytes(UTF_8));
        assertThat(problem(notes)).isEmpty();
        app.serve(200, ("\"" + proof + "\"\r\n").getBytes(UTF_16));
        assertThat(problem(notes)).isEmpty();
    }

    @Test
    void aServerWithACertificateFromAnotherAuthorityProvesNothing() throws IOException {
        try (var impostor = new HostedApp(TestCertificateAuthority.create(Scratch.folder("other")))) {
            impostor.serve(Protected.proofOf(team));

            assertThat(Protected.declare(team, "notes", impostor.endpoint())
                            .ownership()
                            .toString())
                    .contains("\"unproved\"", "no TLS certificate that Sepia trusts");
        }
    }

    @Test
    void aMovedEndpointWithdrawsTheBindingUntilTheNewOneIsProved() throws IOException {
        app.serve(Protected.proofOf(team));
        Protected notes = Protected.declare(team, "notes", app.endpoint());
        notes.awaitReady();

        try (var moved = new HostedApp()) {
            notes.moveTo(moved.endpoint());

            assertThat(notes.readiness()).startsWith("NotReady OAuthResource");
            notes.exchange().refused(404);
            assertThat(notes.ownership().get("status").asString()).isEqualTo("unproved");

            moved.serve(Protected.proofOf(team));
            notes.awaitReady();
            assertThat(notes.exchange().ok("resource").asString()).isEqualTo(moved.endpoint());
        }
    }

    @Test
    void aProofOutlastsAFailedRecheckLapsesAfterThreeDaysAndComesBack() throws SQLException {
        app.serve(Protected.proofOf(team));
        Protected notes = Protected.declare(team, "notes", app.endpoint());
        notes.awaitReady();
        assertThat(new SweepSchedules(stack.temporal()).exists("ownership")).isTrue();

        age(notes, "2 days");
        sweep();
        app.serve("gone");
        age(notes, "2 days");
        sweep();
        assertThat(notes.ownership().has("error")).isTrue();
        notes.exchange().ok();

        age(notes, "1 day");
        notes.exchange().refused(404);
        sweep();
        assertThat(notes.readiness()).startsWith(UNPROVED);
        assertThat(notes.events("ownership.lapsed")).hasSize(1);

        app.serve(Protected.proofOf(team));
        age(notes, "1 hour");
        sweep();
        assertThat(notes.readiness()).isEqualTo("Ready Resolved");
    }

    @Test
    void nobodyClaimsSepiasOwnOriginOrAManagedHostnameThatIsNotReserved() {
        String managed = "taken." + DevStack.MANAGED_DOMAIN;
        NameServer.shared().publish("_sepia-ownership." + managed, Protected.proofOf(team));

        assertThat(Map.of(
                        team.api().url() + "/api/v1", "reserved_origin",
                        "https://" + managed + "/mcp", "hostname_not_reserved",
                        "https://" + managed + "./mcp", "hostname_not_reserved"))
                .allSatisfy((endpoint, code) -> assertThat(Protected.declare(team, "n" + endpoint.length(), endpoint)
                                .ownership()
                                .at("/error/code")
                                .asString())
                        .isEqualTo(code));
    }

    /** The ledger has a local activity's result before the history does. */
    private String wholeHistory(RunJson plan) {
        stack.temporal().newUntypedWorkflowStub(plan.id()).getResult(Void.class);
        return stack.history(plan.id());
    }

    private static String problem(Protected notes) {
        return notes.retry().at("/error/message").asString("");
    }

    /** Lets this much time pass for one claim. */
    private void age(Protected target, String time) throws SQLException {
        try (var ledger = stack.database();
                var update = ledger.prepareStatement("""
                        update resource_claim set proved_until = proved_until - age, due_at = due_at - age
                        from cast(? as interval) age where interface_id = ?""")) {
            update.setString(1, time);
            update.setString(2, target.id());
            assertThat(update.executeUpdate()).isOne();
        }
    }

    private void sweep() {
        var options = WorkflowOptions.newBuilder()
                .setTaskQueue(TemporalConnection.SHARED_QUEUE)
                .build();
        stack.temporal().newWorkflowStub(SweepWorkflow.class, options).run("ownership");
    }
}
