package dev.sepia.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.core.json.Json;
import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Team;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The main job: a module goes from a Git URL to recorded Outputs, is updated, and is destroyed. */
class InstallAndUpdateTest {
    private final Team team = DevStack.shared().newTeam();

    @Test
    void aModuleIsReviewedAppliedUpdatedAndDestroyed() {
        TestRepository repository = Modules.of(Modules.GREETER);

        RunJson plan = team.planInstall("greeter", repository.url()).is("waiting_approval");
        assertThat(plan.json().get("summary")).hasToString("{\"add\":1,\"change\":0,\"destroy\":0,\"imports\":0}");
        assertThat(plan.json().at("/planResources/0/address").asString()).isEqualTo("terraform_data.greeting");
        assertThat(plan.text("commit"))
                .isEqualTo(repository.git("rev-parse", "HEAD").strip());
        assertThat(plan.text("runnerProfile")).isEqualTo("sandbox");
        assertThat(team.api().get(plan.path() + "/diff").text()).contains("\"after\":\"hello\"");

        RunJson apply = team.apply(plan).isComplete();
        String capsule = apply.capsuleId();
        assertThat(apply.json()
                        .get("steps")
                        .valueStream()
                        .map(step -> step.get("name").asString()))
                .containsExactly(
                        "apply",
                        "record_outputs",
                        "materialize_blueprints",
                        "resolve_revision",
                        "prove_ownership",
                        "exchange_token",
                        "ready_bindings");
        assertThat(team.outputs(capsule).get("greeting").asString()).isEqualTo("hello");
        assertThat(team.capsule(capsule).get("status").asString()).isEqualTo("active");
        assertThat(team.log(apply)).contains("Apply complete");

        team.update(capsule, Map.of("variables", Map.of("greeting", "welcome")));
        assertThat(team.outputs(capsule).get("greeting").asString()).isEqualTo("welcome");
        assertThat(team.plan(capsule, Map.of()).json().get("planResources"))
                .as("the variable is kept for later plans")
                .isEmpty();

        team.destroy(capsule);
        assertThat(team.capsule(capsule).get("status").asString()).isEqualTo("destroyed");
        assertThat(team.state(capsule).get("resources")).isEmpty();
        assertThat(team.api().list(team.path() + "/capsules", "capsules")).isEmpty();
    }

    @Test
    void theReviewedCommitIsAppliedAlthoughTheBranchHasMoved() {
        TestRepository repository = Modules.of(Modules.GREETER);
        RunJson plan = team.planInstall("greeter", repository.url());
        repository
                .write("main.tf", Modules.GREETER.replace("hello", "unreviewed"))
                .commit();

        RunJson apply = team.apply(plan).isComplete();

        assertThat(team.outputs(apply.capsuleId()).get("greeting").asString()).isEqualTo("hello");
        assertThat(team.capsule(apply.capsuleId()).get("commit").asString()).isEqualTo(plan.text("commit"));
    }

    @Test
    void aRollbackIsAReviewedPlanOfTheEarlierCommitAndVariables() {
        TestRepository repository = Modules.of(Modules.GREETER);
        RunJson first = team.install("greeter", repository.url(), Map.of("variables", Map.of("greeting", "first")));
        String capsule = first.capsuleId();
        String firstState = team.capsule(capsule).get("currentStateVersionId").asString();
        repository.write("more.tf", "resource \"terraform_data\" \"more\" {}").commit();
        team.update(capsule, Map.of("variables", Map.of("greeting", "second")));

        RunJson rollback = team.post("/state-versions/" + firstState + "/rollback-plan", Map.of());

        assertThat(rollback.text("commit")).isEqualTo(first.text("commit"));
        assertThat(rollback.json().get("destructive").asBoolean()).isTrue();
        team.apply(rollback).isComplete();
        assertThat(team.outputs(capsule).get("greeting").asString()).isEqualTo("first");
        assertThat(team.api().list("/capsules/" + capsule + "/state-versions?limit=2", "stateVersions"))
                .extracting(version -> version.get("generation").asInt())
                .containsExactly(3, 2, 1);
    }

    @Test
    void aFailedFirstInstallIsFixedAndInstalledUnderTheSameName() {
        TestRepository repository = Modules.of("resource \"terraform_data\" {");
        RunJson broken = team.planInstall("greeter", repository.url()).is("failed");
        repository.write("main.tf", Modules.GREETER).commit();

        RunJson apply = team.install("Greeter", repository.url(), Map.of());

        assertThat(apply.capsuleId()).isEqualTo(broken.capsuleId());
        assertThat(team.api()
                        .post(team.path() + "/install-plans", Team.installBody("greeter", repository.url(), Map.of()))
                        .refused(409))
                .contains("exists already");
    }

    @Test
    void aRunIsFollowedLiveWithItsLog() {
        RunJson apply = team.startApply(
                team.planInstall("greeter", Modules.of(Modules.GREETER).url()));

        List<String> events = team.api().stream(apply.path() + "/stream")
                .filter(line -> !line.isEmpty())
                .toList();

        assertThat(events).contains("event: log", "event: run").anyMatch(line -> line.contains("Apply complete"));
        new RunJson(Json.MAPPER
                        .readTree(events.getLast().substring("data: ".length()))
                        .get("run"))
                .isComplete();
    }

    @Test
    void aRepeatedRequestCreatesNothingNew() {
        Api keyed = team.api().withHeader("Idempotency-Key", "first-install");
        Object url = Modules.of(Modules.GREETER).url();
        String path = team.path() + "/install-plans";

        Reply first = keyed.post(path, Team.installBody("greeter", url, Map.of()));
        Reply again = keyed.post(path, Team.installBody("greeter", url, Map.of()));

        assertThat(List.of(first.status(), again.status())).containsExactly(201, 200);
        assertThat(again.ok("installPlan").get("id"))
                .isEqualTo(first.ok("installPlan").get("id"));
        assertThat(keyed.post(path, Team.installBody("other", url, Map.of())).refused(409))
                .contains("different request");
        assertThat(team.api().list(team.path() + "/runs", "runs")).hasSize(1);

        String reconcile = first.json().at("/links/reconcile").asString().substring("/api/v1".length());
        assertThat(team.api().post(reconcile, "{}").ok("nextAction").asString()).isEqualTo("review_run");
    }
}
