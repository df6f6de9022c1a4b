package dev.sepia.e2e.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Scratch;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What happens to a Capsule after its install: drift, updates, a rollback and the end. */
class LifeOfACapsuleTest {
    private static final String CERTIFICATE = """
            variable "folder" { type = string }
            resource "random_pet" "host" { length = %d }
            resource "tls_private_key" "key" { algorithm = "ED25519" }
            resource "tls_self_signed_cert" "host" {
              private_key_pem       = tls_private_key.key.private_key_pem
              dns_names             = ["${random_pet.host.id}.example.test"]
              validity_period_hours = 24
              allowed_uses          = ["server_auth"]
            }
            resource "local_file" "certificate" {
              filename = "${var.folder}/host.pem"
              content  = tls_self_signed_cert.host.cert_pem
            }
            output "host" { value = random_pet.host.id }
            output "public_key" { value = tls_private_key.key.public_key_openssh }
            """;

    private final Team team = DevStack.shared().newTeam();

    @Test
    void aModuleWithRealProvidersIsInstalledDriftsIsUpdatedRolledBackAndDestroyed() throws IOException {
        Path folder = Scratch.folder("deployed");
        Path certificate = folder.resolve("host.pem");
        TestRepository repository = Modules.of(CERTIFICATE.formatted(2));
        // The file has to outlive the Run's directory for anyone to tamper with it.
        RunJson installed = team.install(
                "host",
                repository.url(),
                Map.of(
                        "variables", Map.of("folder", folder.toString()),
                        "installConfig", Map.of("runnerProfile", "host")));
        String capsule = installed.capsuleId();
        String firstState = team.capsule(capsule).get("currentStateVersionId").asString();
        JsonNode key = team.outputs(capsule).get("public_key");
        assertThat(certificate).content().startsWith("-----BEGIN CERTIFICATE-----");
        assertThat(checkDrift(capsule)).isEmpty();
        assertThat(status(capsule)).isEqualTo("active");

        Files.writeString(certificate, "edited by hand");
        assertThat(checkDrift(capsule)).containsExactly("local_file.certificate");
        assertThat(status(capsule)).isEqualTo("stale");
        assertThat(certificate).hasContent("edited by hand");
        assertThat(team.capsule(capsule).get("currentStateVersionId").asString())
                .isEqualTo(firstState);

        repository.branch("longer").write("main.tf", CERTIFICATE.formatted(3)).commit();
        RunJson updated = team.update(capsule, Map.of("ref", "longer"));
        assertThat(status(capsule)).isEqualTo("active");
        assertThat(team.outputs(capsule).get("host").asString().split("-")).hasSize(3);
        assertThat(certificate).content().startsWith("-----BEGIN CERTIFICATE-----");
        assertThat(team.api().get(updated.path() + "/diff").text() + team.log(updated))
                .doesNotContain("PRIVATE KEY");

        team.apply(team.post("/state-versions/" + firstState + "/rollback-plan", Map.of()))
                .isComplete();
        assertThat(team.capsule(capsule).get("commit").asString()).isEqualTo(installed.text("commit"));
        assertThat(team.capsule(capsule).has("ref")).isFalse();
        assertThat(team.outputs(capsule).get("host").asString().split("-")).hasSize(2);
        assertThat(team.outputs(capsule).get("public_key")).isEqualTo(key);

        team.destroy(capsule);
        assertThat(certificate).doesNotExist();
        assertThat(team.state(capsule).get("resources")).isEmpty();
    }

    @Test
    void scheduledDriftChecksTakeTurnsAndLeaveAWaitingPlanAlone() throws SQLException {
        Object url = Modules.of(Modules.GREETER).url();
        List<String> capsules = Stream.of("a", "b", "c", "recent")
                .map(name -> team.install(name, url, Map.of()).capsuleId())
                .toList();
        RunJson waiting = team.plan(capsules.getFirst(), Map.of("variables", Map.of("greeting", "later")));
        for (String capsule : capsules.subList(0, 3)) {
            Sweeps.age("capsule", "checked_at", "id", capsule);
        }

        Sweeps.triggerOnce("drift-checks", () -> driftChecks().size() >= 3);

        List<RunJson> checks = driftChecks().stream().map(team::await).toList().reversed();
        assertThat(checks).extracting(RunJson::capsuleId).containsExactlyElementsOf(capsules.subList(0, 3));
        assertThat(checks)
                .allSatisfy(check ->
                        assertThat(check.isComplete().json().has("createdBy")).isFalse());
        assertThat(checks.subList(0, 2))
                .as("the third waits for one of the first two")
                .anyMatch(check ->
                        check.text("finishedAt").compareTo(checks.getLast().text("createdAt")) <= 0);
        team.apply(team.run(waiting.id())).isComplete();
    }

    @Test
    void aClientThatFollowsNextActionRevisesToATag() {
        TestRepository repository = Modules.of(Modules.GREETER).tag("v1");
        String capsule = team.install("greeter", "", Map.of("source", Map.of("url", repository.url(), "ref", "v1")))
                .capsuleId();
        repository.write("main.tf", Modules.GREETER.replace("hello", "second")).commit();
        repository.annotatedTag("v2");

        JsonNode failed = revise(capsule, "v3");
        assertThat(failed.get("nextAction").asString()).isEqualTo("none");
        assertThat(failed.at("/revisionPlan/error/code").asString()).isEqualTo("unknown_ref");

        JsonNode reply = revise(capsule, "v2");
        assertThat(reply.get("nextAction").asString()).isEqualTo("review_run");
        JsonNode revision = reply.get("revisionPlan");
        RunJson plan = team.run(revision.get("planRunId").asString()).is("waiting_approval");
        for (String field : List.of("workspaceId", "capsuleId", "sourceId", "sourceSnapshotId")) {
            assertThat(plan.text(field)).isEqualTo(revision.get(field).asString());
        }
        assertThat(revise(capsule, "v2").get("revisionPlan")).as("the same key").isEqualTo(revision);
        team.api().post(plan.path() + "/approve", "{}").ok();
        team.api().post(plan.path() + "/approve", "{}").ok();
        team.run(plan.id()).is("succeeded");
        assertThat(team.capsule(capsule).get("ref").asString()).isEqualTo("v1");

        RunJson apply = team.post(plan.path() + "/apply", "{}").isComplete();
        assertThat(team.post(plan.path() + "/apply", "{}").id()).isEqualTo(apply.id());
        assertThat(team.capsule(capsule).get("ref").asString()).isEqualTo("v2");
        assertThat(team.outputs(capsule).get("greeting").asString()).isEqualTo("second");
    }

    /** With no {@code wait} and no pause, and at most twelve reconciles. */
    private JsonNode revise(String capsule, String ref) {
        JsonNode reply = team.api()
                .withHeader("Idempotency-Key", "revise-" + ref)
                .post("/capsules/" + capsule + "/revision-plans", Map.of("ref", ref))
                .ok();
        String self = "/revision-plans/" + reply.at("/revisionPlan/id").asString();
        for (int turn = 0; turn < 12 && reply.get("nextAction").asString().equals("reconcile"); turn++) {
            team.api().post(self + "/reconcile", "{}").ok();
            reply = team.api().get(self).ok();
        }
        return reply;
    }

    private List<String> checkDrift(String capsule) {
        return team.post("/capsules/" + capsule + "/drift-check", Map.of())
                .isComplete()
                .json()
                .get("planResources")
                .valueStream()
                .map(resource -> resource.get("address").asString())
                .toList();
    }

    private List<RunJson> driftChecks() {
        return team.api().list(team.path() + "/runs", "runs").stream()
                .map(RunJson::new)
                .filter(run -> run.text("type").equals("drift_check"))
                .toList();
    }

    private String status(String capsule) {
        return team.capsule(capsule).get("status").asString();
    }
}
