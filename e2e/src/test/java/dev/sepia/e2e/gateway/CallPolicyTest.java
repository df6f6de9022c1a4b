package dev.sepia.e2e.gateway;

import static dev.sepia.e2e.gateway.Agent.confirmationOf;
import static dev.sepia.e2e.gateway.ScriptedServer.tool;
import static dev.sepia.e2e.stack.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.sepia.core.json.Json;
import dev.sepia.e2e.lifecycle.Sweeps;
import dev.sepia.e2e.stack.Cli;
import dev.sepia.e2e.stack.Scratch;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Each call is allowed, denied or confirmed by a person, and leaves a record. */
class CallPolicyTest extends GatewayStory {
    private static final String DESTRUCTIVE = ",'annotations':{'destructiveHint':true}";

    private ScriptedServer server;
    private Team robot;

    @BeforeEach
    void offerTools() throws IOException {
        server = server("find");
        server.tools.add(tool("erase", DESTRUCTIVE));
        offer("notes", server.endpoint());
        robot = team.join("admin");
    }

    @Test
    void aDestructiveCallRunsOnceAndOnlyWithTheArgumentsThatAPersonConfirmed() {
        Agent caller = Agent.of(robot);
        String id = confirmationOf(caller.call("notes__erase", "{'a':1,'b':'secret'}"));
        assertThat(confirmationOf(caller.call("notes__erase", "{'b':'secret','a':1}")))
                .isEqualTo(id);

        assertThat(robot.api().post("/confirmations/" + id + "/approve").refused(403))
                .contains("credential that made");
        team.join("member").api().post("/confirmations/" + id + "/approve").refused(404);
        Team person = team.joinInPerson();
        Cli cli = new Cli(person);
        assertThat(cli.ok("confirmations", "list")).contains(id, "erase of notes");
        assertThat(cli.answering("y\n", "confirmations", "approve", id).exits(0))
                .contains("\"secret\"", " with pat_")
                .doesNotContain("account_");
        assertThat(confirmationOf(caller.call("notes__erase", "{'a':2,'b':'secret'}")))
                .isNotEqualTo(id);
        assertThat(confirmationOf(agent.call("notes__erase", "{'a':1,'b':'secret'}")))
                .isNotEqualTo(id);
        assertThat(server.calls).isEmpty();

        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            IntStream.range(0, 8)
                    .forEach(_ -> threads.execute(() -> caller.call("notes__erase", "{'a':1,'b':'secret'}")));
        }

        assertThat(server.calls).hasSize(1);
        assertThat(audited("decision")).hasSize(12).containsOnlyOnce("confirmed");
        assertThat(audited("confirmedBy")).containsOnlyOnce(person.principalId());
        assertThat(calls().toString()).doesNotContain("secret");
    }

    @Test
    void anotherAgentsReadOnlyTokenCannotConfirmAndADenialHolds() {
        String reader = team.api()
                .post("/tokens", Map.of("name", "agent", "scope", "read"))
                .ok("secret")
                .asString();
        new Cli(team).run("tools", "call", "notes__erase").exits(3);
        String id = confirmationOf(agent.call("notes__erase", "{}"));

        team.api().as(reader).post("/confirmations/" + id + "/approve").refused(403);
        new Cli(robot).ok("confirmations", "deny", id);

        assertThat(Agent.text(agent.call("notes__erase", "{}"))).startsWith("A person denied");
        robot.api().post("/confirmations/" + id + "/approve").refused(409);
        assertThat(server.calls).isEmpty();
    }

    @Test
    void aConfirmationEndsWithItsTimeAndWithTheToolsDefinition() throws SQLException {
        Agent caller = Agent.of(robot);
        String expired = approve(caller.call("notes__erase"));
        execute("update tool_confirmation set expires_at = now() where workspace_id = ?");
        assertThat(robot.api()
                        .get("/confirmations/" + expired)
                        .ok()
                        .at("/confirmation/status")
                        .asString())
                .isEqualTo("expired");
        String outdated = approve(caller.call("notes__erase"));

        server.tools.set(1, tool("erase", DESTRUCTIVE + ",'title':'Erases more'"));
        assertThat(Agent.text(caller.call("notes__erase"))).startsWith("Unknown tool");
        decide(held().getFirst(), "approve");

        assertThat(confirmationOf(caller.call("notes__erase"))).isNotIn(expired, outdated);
        assertThat(server.calls).isEmpty();
    }

    @Test
    void theFirstRuleThatHoldsDecidesAndOneThatFailsDenies() throws IOException {
        Path file = Files.writeString(Scratch.folder("policy").resolve("policy.json"), """
                {"rules": [
                  {"name": "owners", "when": "caller.role == 'owner' && tool.destructive", "result": "allow"},
                  {"name": "payroll", "when": "server.name == 'notes' && arguments.q == 'pay'", "result": "deny", "message": "Ask HR."},
                  {"name": "many", "when": "has(arguments.limit) && arguments.limit > 100", "result": "confirm"}]}""");
        agent.call("notes__find", "{'q':'pay'}");
        new Cli(robot).run("tools", "policy", file).exits(4);
        new Cli(team).ok("tools", "policy", file);

        agent.call("notes__erase");
        assertThat(Agent.text(agent.call("notes__find", "{'q':'pay'}"))).contains("payroll", "Ask HR.", "did not run");
        agent.call("notes__find", "{'q':'x','limit':100.5}");
        agent.call("notes__find", "{'q':'x','limit':100}");
        assertThat(Agent.text(agent.call("notes__find", "{}"))).contains("could not be evaluated");

        assertThat(audited("decision"))
                .containsExactly("allowed", "allowed", "denied", "needs_confirmation", "allowed", "denied");
        assertThat(audited("rule")).containsExactly("", "owners", "payroll", "many", "", "payroll");
        assertThat(server.calls).hasSize(3);
        assertThat(team.api()
                        .put(
                                team.path() + "/call-policy",
                                Files.readString(file).replace("caller.role", "who"))
                        .refused(400))
                .contains("The rule owners is not valid");
    }

    @Test
    void eachPrincipalHasARateOfItsOwn() throws SQLException {
        team.api()
                .put(team.path() + "/call-policy", Map.of("callsPerMinute", 2))
                .ok();
        IntStream.range(0, 4).forEach(_ -> agent.call("notes__find"));
        assertThat(Agent.text(agent.call("notes__find"))).contains("2 calls a minute", "did not run");
        Agent.of(robot).call("notes__find");
        execute("update call_rate set since = since - interval '1 minute' where workspace_id = ?");
        agent.call("notes__find");

        assertThat(audited("decision")).containsExactly("allowed", "allowed", "rate_limited", "allowed", "allowed");
        assertThat(server.calls).hasSize(4);
    }

    @Test
    void aToolWithoutABindingLooksAbsentAndMembersSeeOnlyTheirOwnCalls() throws IOException {
        Team member = team.join("member");
        JsonNode beforeItExists = Agent.of(member).call("diary__read");
        grant(declare("diary", server("read").endpoint()), "Principal", team.principalId(), "none");
        agent.call("diary__read");

        assertThat(Agent.of(member).call("diary__read")).isEqualTo(beforeItExists);
        assertThat(audited("decision")).containsExactly("unknown_tool", "allowed", "unknown_tool");
        assertThat(member.api().list(team.path() + "/calls", "calls")).hasSize(2);
        member.api().get("/calls/" + audited("id").get(1)).refused(404);
    }

    @Test
    void housekeepingForgetsOldCallsAndKeepsTheRest() throws SQLException {
        agent.call("notes__erase");
        execute("update tool_call set started_at = now() - interval '91 days' where workspace_id = ?");
        execute("update tool_confirmation set created_at = now() - interval '2 days' where workspace_id = ?");
        agent.call("notes__find");

        Sweeps.trigger("housekeeping");

        await().until(() -> audited("tool").equals(List.of("find")));
        assertThat(team.api().list(team.path() + "/confirmations", "confirmations"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"claude-code,mcpServers", "Cursor,mcpServers", "VS Code,servers"})
    void aClientsConfigurationNeverHoldsTheLoginToken(String client, String key) {
        Cli cli = new Cli(team);
        JsonNode signingIn =
                Json.MAPPER.readTree(cli.ok("connect", client)).get(key).get("sepia");

        assertThat(signingIn.get("url").asString()).isEqualTo(team.api().url() + agent.path());
        assertThat(signingIn.has("headers")).isFalse();
        assertThat(cli.ok("connect", client, "--token"))
                .contains("SEPIA_AGENT_TOKEN}")
                .doesNotContain(team.api().token());
    }

    private String approve(JsonNode response) {
        String id = confirmationOf(response);
        team.joinInPerson().api().post("/confirmations/" + id + "/approve").ok();
        return id;
    }

    @Test
    void aResultIsWithheldIfTheLedgerHasLostItsCall() {
        server.onCall = (exchange, request) -> {
            assertThatNoException().isThrownBy(() -> execute("delete from tool_call where workspace_id = ?"));
            ScriptedServer.result(exchange, request, "{\"content\":[{\"type\":\"text\",\"text\":\"found\"}]}");
        };

        assertThat(Agent.text(agent.call("notes__find"))).contains("withholds its result");
    }
}
