package dev.sepia.e2e.ownership;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.core.json.Json;
import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.JavaMcpClient;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Team;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** An agent on the official MCP client prepares changes through the control MCP, and people decide on them. */
class AgentControlsSepiaTest {
    private static final Path EXAMPLE = Path.of("../examples/control");
    private static final String CONTROL = "/mcp/operator-control/v1";

    private final Team team = DevStack.shared().newTeam();
    private final List<McpSyncClient> clients = new ArrayList<>();
    private Protected control;

    private record Agent(McpSyncClient client, String prefix) {
        /** The whole result. */
        JsonNode call(String tool, Map<String, Object> arguments) {
            return Json.MAPPER.valueToTree(
                    client.callTool(McpSchema.CallToolRequest.builder(prefix + "takosumi_" + tool)
                            .arguments(arguments)
                            .build()));
        }

        /** The body, once the status is seen to be this one. */
        JsonNode expect(int status, String tool, Map<String, Object> arguments) {
            JsonNode result = call(tool, arguments);
            assertThat(result.at("/structuredContent/status").asInt(0))
                    .as("%s", result)
                    .isEqualTo(status);
            assertThat(result.path("isError").asBoolean(false)).isEqualTo(status >= 400);
            return result.at("/structuredContent/body");
        }

        /** The path of the confirmation that the call is waiting for. */
        String ask(String tool, Map<String, Object> arguments) {
            JsonNode result = call(tool, arguments);
            assertThat(result.path("isError").asBoolean(false)).as("%s", result).isTrue();
            return "/confirmations/"
                    + result.required("_meta")
                            .required("dev.sepia/confirmation")
                            .get("id")
                            .asString();
        }
    }

    @BeforeEach
    void installTheExample() throws IOException {
        RunJson applied = team.install(
                "control",
                Modules.of(Files.readString(EXAMPLE.resolve("main.tf"))).url(),
                Map.of(
                        "variables", Map.of("sepia_url", team.api().url() + "/"),
                        "installConfig", Json.MAPPER.readTree(EXAMPLE.resolve("install-config.json"))));
        control = Protected.of(team, applied);
        control.grant("Role", "viewer");
    }

    @AfterEach
    void disconnect() {
        clients.forEach(McpSyncClient::close);
    }

    @Test
    void aMembersAgentPreparesAnInstallThatAnAdminApproves() {
        Team member = team.join("member");
        Agent agent = throughTheGateway(member);
        Map<String, Object> request = installOf("greeter");

        JsonNode prepared = agent.expect(201, "install_plan_create", request).get("installPlan");

        assertThat(agent.expect(200, "install_plan_create", request).at("/installPlan/id"))
                .isEqualTo(prepared.get("id"));
        Map<String, Object> installPlan =
                Map.of("installPlanId", prepared.get("id").asString());
        assertThat(agent.expect(200, "install_plan_reconcile", installPlan)
                        .get("nextAction")
                        .asString())
                .isEqualTo("review_run");
        RunJson plan = team.run(prepared.get("planRunId").asString()).is("waiting_approval");
        assertThat(plan.text("createdBy")).isEqualTo(member.principalId());
        directly(member).expect(403, "run_approve", Map.of("runId", plan.id()));

        team.apply(plan).isComplete();

        assertThat(agent.expect(200, "capsules_list", Map.of()).findValuesAsString("name"))
                .containsExactly("control", "greeter");
        Map<String, Object> update = Map.of("capsuleId", plan.capsuleId(), "variables", Map.of("greeting", "welcome"));
        assertThat(agent.expect(201, "capsule_plan", update)
                        .at("/run/summary/change")
                        .asInt())
                .isOne();
        assertThat(agent.expect(201, "capsule_destroy_plan", Map.of("capsuleId", plan.capsuleId()))
                        .at("/run/status")
                        .asString())
                .isEqualTo("waiting_approval");
    }

    @Test
    void aViewersAgentAndAReadOnlyTokenReadButCannotPlan() {
        for (Team reader : List.of(team.join("viewer"), withToken("read"))) {
            Agent agent = directly(reader);

            assertThat(agent.expect(200, "capsules_list", Map.of()).get("capsules"))
                    .hasSize(1);
            assertThat(agent.expect(403, "install_plan_create", installOf("greeter"))
                            .at("/error/code")
                            .asString())
                    .isEqualTo("forbidden");
        }
        assertThat(team.api().list(team.path() + "/capsules", "capsules")).hasSize(1);
    }

    @Test
    void approvingAndApplyingEachNeedOneConfirmationFromAnotherCredentialByEitherRoute() {
        Team agentsLogin = withToken("write");
        for (Agent agent : List.of(directly(agentsLogin), throughTheGateway(agentsLogin))) {
            RunJson plan = team.planInstall(
                    "greeter" + agent.prefix().length(),
                    Modules.of(Modules.GREETER).url());
            Map<String, Object> run = Map.of("runId", plan.id());

            String approval = agent.ask("run_approve", run);
            agentsLogin.api().post(approval + "/approve").refused(403);
            assertThat(agent.ask("run_approve", run)).isEqualTo(approval);
            team.run(plan.id()).is("waiting_approval");
            Api person = team.joinInPerson().api();
            person.post(approval + "/approve").ok();
            agent.expect(200, "run_approve", run);

            String apply = agent.ask("run_apply", run);
            assertThat(team.run(plan.id()).json().has("applyRunId")).isFalse();
            person.post(apply + "/approve").ok();
            team.await(new RunJson(agent.expect(201, "run_apply", run).get("run")))
                    .isComplete();
            assertThat(agent.ask("run_apply", run)).isNotEqualTo(apply);
        }
    }

    @Test
    void anOperatorsAgentHasOneWorkspaceAndNoOperatorsPowers() {
        RunJson elsewhere = DevStack.shared()
                .newTeam()
                .planInstall("greeter", Modules.of(Modules.GREETER).url());
        Agent agent = directly(withToken("admin"));

        assertThat(agent.expect(403, "run_get", Map.of("runId", elsewhere.id()))
                        .at("/error/code")
                        .asString())
                .isEqualTo("access_denied");
        Map<String, Object> onTheHost = new HashMap<>(installOf("greeter"));
        onTheHost.put("installConfig", Map.of("runnerProfile", "host"));
        team.joinInPerson()
                .api()
                .post(agent.ask("install_plan_create", onTheHost) + "/approve")
                .ok();
        assertThat(agent.expect(403, "install_plan_create", onTheHost).toString())
                .contains("operator");
        onTheHost.put("installConfig", Map.of("runnerProfil", "host"));
        assertThat(agent.expect(400, "install_plan_create", onTheHost).toString())
                .contains("not a known field");
        assertThat(agent.call("run_get", Map.of()).toString()).contains("\"isError\":true", "runId");
    }

    @Test
    void aPlanThatOnlyAnAdminMayMakeNeedsAConfirmationToo() {
        Map<String, ?> onTheHost = Map.of("installConfig", Map.of("runnerProfile", "host"));
        String privileged = team.planInstall(
                        "privileged", Modules.of(Modules.GREETER).url(), onTheHost)
                .capsuleId();
        Agent agent = throughTheGateway(withToken("write"));
        Map<String, Object> update = Map.of("capsuleId", privileged, "variables", Map.of("greeting", "welcome"));

        String confirmation = agent.ask("capsule_plan", update);

        assertThat(team.api().list(team.path() + "/runs?capsuleId=" + privileged, "runs"))
                .hasSize(1);
        team.joinInPerson().api().post(confirmation + "/approve").ok();
        agent.expect(201, "capsule_plan", update);
    }

    @Test
    void onlyALiveInterfaceTokenOpensIt() {
        Team viewer = team.join("viewer");
        var api = viewer.api().withHeader("Accept", "application/json, text/event-stream");
        var exchanged = api.as(control.as(viewer).token());
        Map<String, ?> list = Map.of("jsonrpc", "2.0", "id", 1, "method", "tools/list");

        assertThat(exchanged.post(CONTROL, list).ok().at("/result/tools")).hasSize(9);
        exchanged.get(CONTROL).refused(405);
        api.post(CONTROL, list).refused(401);
        api.as("").post(CONTROL, list).refused(401);

        team.api().delete(team.path() + "/members/" + viewer.principalId()).ok();
        exchanged.post(CONTROL, list).refused(401);
    }

    private static Map<String, Object> installOf(String name) {
        return Map.of(
                "idempotencyKey", name,
                "source", Map.of("url", Modules.of(Modules.GREETER).url().toString()),
                "capsule", Map.of("name", name));
    }

    /** The owner, with a second personal token. */
    private Team withToken(String scope) {
        String token = team.api()
                .post("/tokens", Map.of("name", "agent", "scope", scope))
                .ok("secret")
                .asString();
        return new Team(team.api().as(token), team.workspaceId(), team.principalId(), team.operator());
    }

    private Agent directly(Team member) {
        return new Agent(connect(CONTROL, () -> control.as(member).token()), "");
    }

    private Agent throughTheGateway(Team member) {
        return new Agent(connect("/mcp" + team.path(), member.api()::token), "operator-control-mcp__");
    }

    private McpSyncClient connect(String path, Supplier<String> token) {
        McpSyncClient client = JavaMcpClient.connect(team.api().url().resolve(path), token);
        clients.add(client);
        return client;
    }
}
