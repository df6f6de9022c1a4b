package dev.sepia.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.core.json.Json;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Team;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A Workspace's owner sets rules over plans. */
class PolicyTest {
    private final Team team = DevStack.shared().newTeam();
    private final Object greeter = Modules.of(Modules.GREETER).url();

    @Test
    void rulesWarnAndDenyAndADeniedPlanCannotBeApproved() {
        setPolicy("""
                {"rules": [
                  {"name": "polite", "when": "resources.exists(r, r.after.input == 'go away')", "result": "deny", "message": "Be polite."},
                  {"name": "new", "when": "plan.summary.add > plan.summary.imports", "result": "warn"}]}""");

        RunJson warned = team.planInstall("kind", greeter).is("waiting_approval");
        RunJson denied = team.planInstall("rude", greeter, Map.of("variables", Map.of("greeting", "go away")));

        assertThat(warned.text("policyStatus")).isEqualTo("warn");
        assertThat(warned.json().at("/policyResults/0/rule").asString()).isEqualTo("new");
        assertThat(denied.text("policyStatus")).isEqualTo("deny");
        assertThat(denied.failure()).contains("polite: Be polite.");
        team.api().post(denied.path() + "/approve").refused(409);
        team.api().post(denied.path() + "/apply").refused(409);
        team.retry(denied).is("failed");
    }

    @Test
    void aRuleThatFailsToEvaluateDenies() {
        setPolicy("""
                {"rules": [{"name": "typo", "when": "plan.sumary.add > 9", "result": "approve"}]}""");

        assertThat(team.planInstall("greeter", greeter).failure()).contains("typo", "could not be evaluated", "sumary");
    }

    @Test
    void policyApprovesAHarmlessPlanButNeverOneThatDestroysOrGrants() {
        setPolicy("""
                {"rules": [{"name": "anything", "when": "true", "result": "approve"}]}""");

        RunJson plan = team.planInstall("greeter", greeter).is("succeeded");
        assertThat(plan.json().has("approvedBy")).isFalse();
        String capsule =
                team.post(plan.path() + "/apply", Map.of()).isComplete().capsuleId();

        team.post("/capsules/" + capsule + "/destroy-plan", Map.of()).is("waiting_approval");
        JsonNode publishing = Json.MAPPER.readTree("""
                {"interfaceBlueprints": [{"key": "card", "name": "card",
                  "spec": {"type": "example.card", "version": "1", "document": {}, "access": {"visibility": "workspace"}}}]}""");
        team.plan(capsule, Map.of("installConfig", publishing)).is("waiting_approval");
    }

    @Test
    void aSecondApproverMustBeSomeoneElse() {
        setPolicy("{\"secondApprover\": true}");
        RunJson plan = team.planInstall("greeter", greeter);

        team.post(plan.path() + "/approve", Map.of()).is("waiting_approval");
        team.post(plan.path() + "/approve", Map.of()).is("waiting_approval");
        team.api().post(plan.path() + "/apply").refused(409);

        Team admin = team.join("admin");
        admin.api().patch(team.path(), "{\"policy\": {}}").refused(403);
        assertThat(admin.apply(plan)
                        .isComplete()
                        .json()
                        .get("approvers")
                        .valueStream()
                        .map(JsonNode::asString))
                .containsExactly(team.principalId(), admin.principalId());
    }

    @Test
    void aChangeOfPolicyPutsAnApprovedPlanOutOfDate() {
        RunJson plan = team.planInstall("greeter", greeter);
        team.api().post(plan.path() + "/approve").ok();

        setPolicy("{\"secondApprover\": true}");

        assertThat(team.api().post(plan.path() + "/apply").refused(409)).contains("policy changed");
    }

    @Test
    void aProviderOutsideTheAllowlistIsRefused() {
        setPolicy("{\"allowedProviders\": [\"hashicorp/local\"]}");

        RunJson plan = team.planInstall(
                "pet", Modules.of("resource \"random_pet\" \"name\" {}").url());

        assertThat(plan.failure()).contains("hashicorp/random", "hashicorp/local");
    }

    @Test
    void anInvalidRuleIsRefusedAndChangesNothing() {
        String refusal = team.api().patch(team.path(), """
                {"displayName": "Renamed", "policy": {"rules": [{"name": "draft", "when": "plan.", "result": "deny"}]}}""").refused(400);

        assertThat(refusal).contains("draft", "1:6");
        assertThat(team.api().get(team.path()).text()).doesNotContain("Renamed", "draft");
    }

    private void setPolicy(String policy) {
        team.api().patch(team.path(), "{\"policy\": " + policy + "}").ok();
    }
}
