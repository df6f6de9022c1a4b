package dev.sepia.e2e;

import static dev.sepia.e2e.stack.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.core.json.Json;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Team;
import io.temporal.client.WorkflowStub;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Nothing is applied but what an admin reviewed. */
class ReviewTest {
    private final DevStack stack = DevStack.shared();
    private final Team team = stack.newTeam();
    private final Object greeter = Modules.of(Modules.GREETER).url();

    @Test
    void anApplyWithoutApprovalIsRefusedAndAHandSentSignalAchievesNothing() {
        RunJson plan = team.planInstall("greeter", greeter).is("waiting_approval");
        assertThat(team.api().post(plan.path() + "/apply").refused(409)).contains("Only an approved plan");

        // A signal that came before the first look would cause no second one.
        long looksBefore = await().until(() -> reviews(plan), looks -> looks > 0);
        WorkflowStub workflow = stack.temporal().newUntypedWorkflowStub(plan.id());
        workflow.signal("approve");
        workflow.signal("wake");
        await().until(() -> reviews(plan) > looksBefore);

        team.run(plan.id()).is("waiting_approval");
        assertThat(team.api().list(team.path() + "/runs", "runs")).hasSize(1);
        assertThat(team.capsule(plan.capsuleId()).has("currentStateVersionId")).isFalse();
    }

    @Test
    void theHistoryNamesEveryStepAndHoldsNoValues() {
        Map<String, ?> variables = Map.of("variables", Map.of("greeting", "a-value-of-the-users"));
        RunJson apply = team.install("a-name-of-the-users", greeter, variables);
        String plan = apply.text("planRunId");
        stack.temporal().newUntypedWorkflowStub(plan).getResult(Void.class);

        // The text form of protocol buffers shows payloads as they are, where the JSON form has them in base64.
        String history = stack.temporal().fetchHistory(plan).getHistory().toString();

        assertThat(history)
                .containsSubsequence(
                        "Snapshot",
                        "Plan",
                        "Review",
                        "Apply",
                        "RecordOutputs",
                        "MaterializeBlueprints",
                        "ResolveRevision",
                        "ClaimResources",
                        "ExchangeToken",
                        "ReadyBindings")
                .contains("Fetch the commit from Git", team.workspaceId(), apply.capsuleId())
                .doesNotContain("of-the-users", "greeting", greeter.toString());
    }

    @Test
    void anOlderPlanIsRefusedOnceANewerOneExists() {
        RunJson first = team.planInstall("greeter", greeter);
        RunJson second = team.plan(first.capsuleId(), Map.of("variables", Map.of("greeting", "changed")));

        Reply refusal = team.api().post(first.path() + "/approve");

        assertThat(refusal.refused(409)).contains("A newer plan, " + second.id());
        assertThat(refusal.json().at("/error/details/reason").asString()).isEqualTo("superseded");
        team.apply(second).isComplete();
        assertThat(team.outputs(first.capsuleId()).get("greeting").asString()).isEqualTo("changed");
    }

    @Test
    void aDriftCheckDoesNotReplaceAWaitingPlan() {
        String capsule = team.install("greeter", greeter, Map.of()).capsuleId();
        RunJson plan = team.plan(capsule, Map.of("variables", Map.of("greeting", "changed")));

        team.post("/capsules/" + capsule + "/drift-check", Map.of()).isComplete();

        team.apply(plan).isComplete();
    }

    @Test
    void anApprovedPlanIsRefusedOnceAnInputHasChanged() {
        String capsule = team.install("greeter", greeter, Map.of()).capsuleId();
        String config = "/capsule-configs/"
                + team.capsule(capsule).get("installConfigId").asString();
        Map<String, Runnable> changes = Map.of(
                "variables",
                        () -> team.api()
                                .patch(config, "{\"variableMapping\": {\"greeting\": \"other\"}}")
                                .ok(),
                "install config",
                        () -> team.api()
                                .patch(config, "{\"allowedRefs\": [\"main\"]}")
                                .ok(),
                "state",
                        () -> team.api()
                                .post("/capsules/" + capsule + "/state-versions", team.state(capsule))
                                .ok());

        changes.forEach((input, change) -> {
            RunJson plan = team.plan(capsule, Map.of());
            team.api().post(plan.path() + "/approve").ok();
            change.run();
            assertThat(team.api().post(plan.path() + "/apply").refused(409)).contains("its " + input + " changed");
        });
    }

    @Test
    void aPlanOfAnotherOpenTofuIsRefusedByTheWorker() throws SQLException {
        RunJson plan = team.planInstall("greeter", greeter);
        try (var database = stack.database();
                var update = database.prepareStatement("""
                        update saved_plan set effect = (effect::jsonb || '{"openTofuVersion": "1.6.0"}')::json
                        where id = ?""")) {
            update.setString(1, plan.id());
            update.executeUpdate();
        }

        RunJson refused = team.apply(plan);

        assertThat(refused.failure()).contains("made with OpenTofu 1.6.0");
        assertThat(team.capsule(plan.capsuleId()).has("currentStateVersionId")).isFalse();
        team.apply(team.retry(refused)).isComplete();
    }

    @Test
    void anApprovalNamesItsPlanAndApplyingTwiceAppliesOnce() {
        RunJson plan = team.planInstall("greeter", greeter);
        assertThat(team.api()
                        .post(plan.path() + "/approve", Map.of("planDigest", "sha256:00"))
                        .refused(409))
                .contains("planDigest");

        RunJson apply = team.apply(plan).isComplete();

        assertThat(apply.text("approvedBy")).isEqualTo(team.principalId());
        assertThat(team.post(plan.path() + "/apply", Map.of()).id()).isEqualTo(apply.id());
        assertThat(team.api().list("/capsules/" + plan.capsuleId() + "/state-versions", "stateVersions"))
                .hasSize(1);
        assertThat(team.api().list(plan.path() + "/events", "auditEvents"))
                .extracting(event -> event.get("action").asString())
                .contains("run.created", "run.step_succeeded", "run.approved");
    }

    @Test
    void aRejectedPlanEndsItsWorkflow() {
        RunJson plan = team.planInstall("greeter", greeter);

        RunJson rejected = team.post(plan.path() + "/reject", Map.of("reason", "Not today"))
                .is("cancelled");

        assertThat(rejected.text("errorMessage")).contains("Not today");
        assertThat(team.api().post(plan.path() + "/approve").refused(409)).contains("rejected");
        stack.temporal().newUntypedWorkflowStub(plan.id()).getResult(Void.class);
    }

    @Test
    void aFailedStepIsRetriedAlone() {
        Object needsRegion = Modules.of("variable \"region\" {}\noutput \"region\" { value = var.region }")
                .url();
        RunJson failed = team.planInstall("regional", needsRegion).is("failed");
        String config = team.capsule(failed.capsuleId()).get("installConfigId").asString();
        team.api()
                .patch("/capsule-configs/" + config, "{\"variableMapping\": {\"region\": \"eu\"}}")
                .ok();

        RunJson retried = team.retry(failed).is("waiting_approval");

        assertThat(retried.id()).isEqualTo(failed.id());
        assertThat(retried.step("snapshot")).isEqualTo(failed.step("snapshot"));
        assertThat(retried.step("plan").get("attempts").asInt()).isEqualTo(2);
        assertThat(failed.failure()).contains("region", "main.tf");
        assertThat(stack.history(failed.id()))
                .as("a failure reaches Temporal as its code alone")
                .contains(failed.text("errorCode"))
                .doesNotContain("region", "main.tf");
    }

    @Test
    void aStepAfterTheApplyParksAndIsRetriedWithoutApplyingAgain() {
        JsonNode wrongType = Json.MAPPER.readTree(
                "{\"outputAllowlist\": {\"count\": {\"from\": \"greeting\", \"type\": \"number\"}}}");
        RunJson apply = team.apply(team.planInstall("greeter", greeter, Map.of("installConfig", wrongType)));
        assertThat(apply.is("succeeded")
                        .step("record_outputs")
                        .at("/error/message")
                        .asString())
                .contains("greeting", "number");

        String config = team.capsule(apply.capsuleId()).get("installConfigId").asString();
        team.api()
                .patch("/capsule-configs/" + config, wrongType.toString().replace("number", "string"))
                .ok();

        assertThat(team.retry(apply).isComplete().step("apply")).isEqualTo(apply.step("apply"));
    }

    private long reviews(RunJson plan) {
        return stack.temporal().fetchHistory(plan.id()).getEvents().stream()
                .filter(event -> event.hasMarkerRecordedEventAttributes()
                        && event.toString().contains("Review"))
                .count();
    }
}
