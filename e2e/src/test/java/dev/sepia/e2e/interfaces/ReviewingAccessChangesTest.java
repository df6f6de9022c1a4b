package dev.sepia.e2e.interfaces;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.core.json.Json;
import dev.sepia.e2e.stack.Cli;
import dev.sepia.e2e.stack.CountingMcpServer;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A reviewer sees who a plan lets in and shuts out, and the apply does just that. */
class ReviewingAccessChangesTest {
    private static final String MODULE = """
            variable "endpoint" { default = "https://first.example.test/mcp" }
            variable "note" { default = "one" }
            output "url" { value = var.endpoint }
            output "note" { value = var.note }
            """;

    private final Team team = DevStack.shared().newTeam();
    private final Declaring declaring = new Declaring(team);
    private final TestRepository repository = Modules.of(MODULE);

    @Test
    void anInstallAMoveARollbackAndADestroyEachShowWhomTheyAffect() throws IOException {
        try (var server = new CountingMcpServer()) {
            RunJson plan = team.planInstall(
                    "notes",
                    repository.url(),
                    Map.of("installConfig", config("member"), "variables", Map.of("endpoint", server.endpoint())));
            assertThat(changes(plan)).containsExactly("add tools +member");
            assertThat(only(plan).at("/inputs/0/after").asString()).isEqualTo(server.endpoint());
            String capsule = team.apply(plan).isComplete().capsuleId();
            String firstState =
                    team.capsule(capsule).get("currentStateVersionId").asString();

            Team viewer = team.join("viewer");
            declaring
                    .grant(
                            declaring.create("mirror", spec(capsule, "workspace")),
                            "Principal",
                            viewer.principalId(),
                            "mcp.invoke",
                            "none")
                    .ok();
            new Cli(viewer).ok("tools", "call", "mirror__count");
            assertThat(changes(team.plan(capsule, Map.of("variables", Map.of("note", "two")))))
                    .isEmpty();

            assertThat(new Cli(team)
                            .ok("update", "notes", "--var", "endpoint=https://second.example.test/mcp", "--yes"))
                    .containsSubsequence(
                            "tools (mcp.server 2025-11-25) will move",
                            "endpoint = \"" + server.endpoint() + "\" -> \"https://second.example.test/mcp\"",
                            "Everyone with the role member or a higher one keeps mcp.invoke",
                            "mirror (mcp.server 2025-11-25, fed by this Capsule) will move",
                            "viewer (" + viewer.principalId() + ") keeps mcp.invoke",
                            "Used lately by viewer");

            RunJson rollback = team.post("/state-versions/" + firstState + "/rollback-plan", Map.of());
            assertThat(changes(rollback)).containsExactly("move tools", "move mirror");
            assertThat(rollback.json().at("/accessChanges/1/inputs/0/after").asString())
                    .isEqualTo(server.endpoint());

            RunJson destroy = team.post("/capsules/" + capsule + "/destroy-plan", Map.of());
            assertThat(changes(destroy))
                    .containsExactly("retire tools -member", "suspend mirror -" + viewer.principalId());
            assertThat(destroy.json()
                            .at("/accessChanges/1/recentUsers/0/principalId")
                            .asString())
                    .isEqualTo(viewer.principalId());
            assertThat(changes(team.apply(destroy).isComplete())).isEqualTo(changes(destroy));
        }
    }

    @Test
    void anUpgradeShowsNewGrantsEndedOnesAndTheDecisionsThatStandAgainstIt() {
        String capsule = install();
        String tools = Declaring.path(declaring.named("tools"));
        declaring.grant(tools, "Role", "admin", "mcp.invoke", "none").ok();

        ObjectNode upgraded = config("viewer");
        upgraded.withObject("/interfaceBlueprints/0/spec").put("version", "2026-07-28");
        RunJson plan = team.plan(capsule, Map.of("installConfig", upgraded));
        assertThat(changes(plan)).containsExactly("change tools +viewer -admin -member");
        assertThat(only(plan).at("/fields/0/name").asString()).isEqualTo("spec.version");

        new Cli(team).ok("interfaces", "revoke", "tools", "--role", "member");
        RunJson overruled = team.plan(capsule, Map.of());
        assertThat(changes(overruled)).containsExactly("keep tools");
        assertThat(only(overruled).get("conflict").asString()).contains("an admin revoked");

        assertThat(changes(team.plan(capsule, Map.of("installConfig", Map.of("interfaceBlueprints", List.of())))))
                .containsExactly("retire tools -admin");
    }

    @Test
    void onlyThePartOfAnOutputThatThePlanDoesNotKnowIsKnownAfterApply() {
        repository.write("main.tf", """
                resource "terraform_data" "host" {}
                output "url" { value = { later = "https://${terraform_data.host.id}.example.test/mcp", now = "https://now.example.test/" } }
                """).commit();
        ObjectNode config = config("member");
        ObjectNode inputs = config.withObject("/interfaceBlueprints/0/spec/inputs");
        inputs.set(
                "home",
                inputs.withObject("/endpoint")
                        .put("pointer", "/later")
                        .deepCopy()
                        .put("pointer", "/now"));

        RunJson plan = team.planInstall("notes", repository.url(), Map.of("installConfig", config));

        assertThat(only(plan).get("inputs")).isEqualTo(Json.MAPPER.readTree("""
                [{"name": "endpoint", "unknown": true}, {"name": "home", "after": "https://now.example.test/", "unknown": false}]"""));
        assertThat(only(plan).has("problem")).isFalse();
        assertThat(new Cli(team).ok("approve", plan.id())).contains("endpoint = (known after apply)");
    }

    @Test
    void aSensitiveValueIsNeverShownEvenByThePlanThatMakesItPublic() {
        String capsule = install();
        String module = """
                variable "key" {
                  default   = "marker-5170"
                  sensitive = true
                }
                output "url" {
                  value     = %s
                  sensitive = %s
                }
                """;

        repository
                .write("main.tf", module.formatted("\"https://first.example.test/${nonsensitive(var.key)}\"", false))
                .commit();
        RunJson leaking = team.plan(capsule, Map.of());
        assertThat(only(leaking).get("problem").asString()).contains("contains a secret value");

        repository
                .write("main.tf", module.formatted("\"https://marker-8841.example.test/mcp\"", true))
                .commit();
        RunJson hiding = team.plan(capsule, Map.of());
        assertThat(changes(hiding)).containsExactly("suspend tools -member");
        assertThat(only(hiding).get("problem").asString()).contains("is marked sensitive");
        team.apply(hiding).isComplete();

        repository
                .write("main.tf", module.formatted("\"https://marker-8841.example.test/mcp\"", false))
                .commit();
        RunJson revealing = team.plan(capsule, Map.of());
        assertThat(changes(revealing)).containsExactly("resume tools +member");

        assertThat(List.of(leaking, hiding, revealing).toString()).doesNotContain("marker-");
    }

    @Test
    void aStepThatWouldFailIsToldBeforeTheApply() {
        String capsule = install();
        ObjectNode config = config("member");
        config.withObject("/outputAllowlist/home")
                .put("from", "home")
                .put("type", "url")
                .put("required", true);

        RunJson plan = team.plan(capsule, Map.of("installConfig", config));
        RunJson apply = team.apply(plan);

        assertThat(changes(plan)).containsExactly("fail", "suspend tools -member");
        assertThat(plan.json().at("/accessChanges/0/problem"))
                .isEqualTo(apply.step("record_outputs").at("/error/message"));
        assertThat(declaring.list("&permission=mcp.invoke")).isEmpty();
    }

    @Test
    void aPlanWhoseEffectOnAccessHasChangedIsNotApplied() {
        String capsule = install();
        String tools = Declaring.path(declaring.named("tools"));

        RunJson move = team.plan(capsule, Map.of("variables", Map.of("endpoint", "https://second.example.test/mcp")));
        declaring.grant(tools, "Role", "admin", "mcp.invoke", "none").ok();
        team.apply(move).isComplete();

        RunJson destroy = team.post("/capsules/" + capsule + "/destroy-plan", Map.of());
        declaring.grantToAll(tools, "mcp.invoke");
        team.api().post(destroy.path() + "/approve").ok();
        assertThat(team.api().post(destroy.path() + "/apply").refused(409)).contains("effect on access", "Plan again");
    }

    @Test
    void aPlanThatTakesTheAudienceAwayShowsThatTokensEnd() throws IOException {
        try (var server = new CountingMcpServer()) {
            ObjectNode config = Declaring.toolsBlueprint(Declaring.toolsSpec(null, "2025-11-25"), "member", "oauth2");
            ObjectNode withAudience = config.deepCopy();
            withAudience.withObject("/interfaceBlueprints/0/spec/access").put("resourceUriInput", "endpoint");
            RunJson install = team.planInstall(
                    "notes",
                    repository.url(),
                    Map.of("installConfig", withAudience, "variables", Map.of("endpoint", server.endpoint())));
            server.prove(team.capsule(install.capsuleId()).get("ownershipProof").asString());
            team.apply(install).isComplete();

            RunJson plan = team.plan(install.capsuleId(), Map.of("installConfig", config));

            assertThat(changes(plan)).containsExactly("change tools -member");
            assertThat(only(plan).get("problem").asString()).contains("resourceUriInput");
        }
    }

    @Test
    void policyNeverApprovesAPlanThatMovesAnInterfaceEvenOneThatAMemberCannotSee() {
        String capsule = team.install("notes", repository.url(), Map.of()).capsuleId();
        var _ = declaring.create("mirror", spec(capsule, "private"));
        team.api().patch(team.path(), """
                {"policy": {"rules": [{"name": "anything", "when": "true", "result": "approve"}]}}""").ok();

        team.plan(capsule, Map.of("variables", Map.of("note", "two"))).is("succeeded");
        RunJson move = team.plan(capsule, Map.of("variables", Map.of("endpoint", "https://second.example.test/mcp")))
                .is("waiting_approval");

        assertThat(changes(move)).containsExactly("move mirror");
        assertThat(changes(team.join("member").run(move.id()))).isEmpty();
    }

    private String install() {
        return team.install("notes", repository.url(), Map.of("installConfig", config("member")))
                .capsuleId();
    }

    private static ObjectNode config(String role) {
        return Declaring.toolsBlueprint(Declaring.toolsSpec(null, "2025-11-25"), role, "none");
    }

    private static JsonNode spec(String capsule, String visibility) {
        ObjectNode spec = Declaring.toolsSpec(capsule, "2025-11-25");
        spec.withObject("/access").put("visibility", visibility);
        return spec;
    }

    private static JsonNode only(RunJson plan) {
        assertThat(plan.json().get("accessChanges")).hasSize(1);
        return plan.json().at("/accessChanges/0");
    }

    /** Each as its action, its Interface's name, and then +subject for a gain and -subject for a loss. */
    private static List<String> changes(RunJson run) {
        assertThat(run.json().has("accessChanges")).as("%s", run).isTrue();
        return run.json()
                .get("accessChanges")
                .valueStream()
                .map(change -> (change.get("action").asString() + " "
                                + change.at("/interface/name").asString("") + subjects(change.get("gains"), " +")
                                + subjects(change.get("loses"), " -"))
                        .strip())
                .toList();
    }

    private static String subjects(JsonNode holders, String sign) {
        return holders.valueStream()
                .map(holder -> sign + holder.at("/subjectRef/id").asString())
                .collect(Collectors.joining());
    }
}
