package dev.sepia.e2e.gateway;

import static dev.sepia.e2e.gateway.Agent.request;
import static dev.sepia.e2e.gateway.Agent.statelessMeta;
import static dev.sepia.e2e.gateway.ScriptedServer.event;
import static dev.sepia.e2e.gateway.ScriptedServer.stream;
import static dev.sepia.e2e.stack.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.gateway.Agent.Messages;
import dev.sepia.e2e.stack.Cluster;
import java.io.IOException;
import java.net.URI;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import tools.jackson.databind.JsonNode;

/** Two API servers, and a client whose messages go to either. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TwoReplicasTest extends GatewayStory {
    private static final String QUESTION =
            event("{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"elicitation/create\",\"params\":{\"message\":\"Who?\"}}");

    private static URI second;

    TwoReplicasTest() {
        super(Cluster.shared());
    }

    @BeforeAll
    static void startAnother() {
        second = Cluster.shared().startServer();
    }

    @AfterAll
    static void stopIt() throws InterruptedException {
        Cluster.shared().server(second).close();
    }

    @Test
    void noCallPassesOnOneAfterARevokeHasReturnedOnTheOther() throws IOException {
        ScriptedServer server = server("find");
        String id = declare("notes", server.endpoint());
        for (int round = 1; round <= 10; round++) {
            String binding = grant(id, "Principal", team.principalId(), "none");
            // By the third call, the replica presumes the answer to its authorisation.
            for (int call = 0; call < 3; call++) {
                agent.at(second).call("notes__find");
            }
            team.api().delete(binding).ok();

            assertThat(Agent.text(agent.at(second).call("notes__find"))).startsWith("Unknown tool");
            Agent.of(team, id)
                    .at(second)
                    .post(request("tools/call", "{'name':'find'}"))
                    .refused(404);
            assertThat(agent.at(second).names()).isEmpty();
            assertThat(server.calls).hasSize(3 * round);
        }
    }

    @Test
    void aCancellationReachesTheServerFromTheOtherReplicaAndSparesAnotherSession() throws Exception {
        ScriptedServer server = working();
        offer("notes", server.endpoint());
        Agent cancelling = agent.inSession("{}");
        String call = request("tools/call", "{'name':'notes__work','_meta':{'progressToken':1}}");
        try (Messages cancelled = cancelling.open(call);
                Messages _ = agent.inSession("{}").open(call)) {
            assertThat(cancelled.next().has("method")).isTrue();
            cancelling
                    .at(second)
                    .post("{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':'one'}}");

            assertThat(cancelled.next().isMissingNode()).isTrue();
            await().until(() -> server.cancellations.size() == 1);
            assertThat(audited("outcome")).containsExactly("cancelled", "running");
        }
    }

    @Test
    void anAnswerReachesTheServerFromTheOtherReplicaAndOnlyFromTheOneWhoWasAsked() throws Exception {
        String id = offer("notes", asking().endpoint());
        Agent asked = Agent.of(team, id).inSession("{'elicitation':{}}");
        Agent other = new Agent(asked.api().as(team.join("admin").api().token()), asked.path());
        try (Messages call = asked.open(request("tools/call", "{'name':'greet'}"))) {
            String answer = "{'jsonrpc':'2.0','id':" + call.next().get("id") + ",'result':{'action':'%s'}}";
            other.at(second).post(answer.formatted("decline"));
            asked.at(second).post(answer.formatted("accept"));

            assertThat(call.next().at("/result/heard/action").asString()).isEqualTo("accept");
        }
    }

    @Test
    void aStatelessClientComesBackToTheOtherReplicaWithItsAnswerOnce() throws Exception {
        ScriptedServer server = asking();
        Agent asked = Agent.of(team, offer("notes", server.endpoint())).stateless("tools/call", "greet");
        String params = "{'name':'greet','arguments':{'n':1},%s" + statelessMeta("{'elicitation':{}}") + "}";
        JsonNode question = asked.ask("tools/call", params.formatted("")).get("result");
        String again = params.formatted("'requestState':%s,'inputResponses':{'%s':{'action':'accept'}},"
                .formatted(
                        question.get("requestState"),
                        question.get("inputRequests").propertyNames().iterator().next()));

        assertThat(asked.at(second)
                        .ask("tools/call", again.replace("'n':1", "'n':2"))
                        .has("error"))
                .isTrue();
        try (Messages rest = asked.at(second).open(request("tools/call", again))) {
            assertThat(rest.next().at("/params/progressToken").asString()).isEqualTo("p");
            assertThat(rest.next().at("/result/heard/action").asString()).isEqualTo("accept");
        }
        assertThat(asked.ask("tools/call", again).has("error")).isTrue();
        assertThat(server.calls).hasSize(1);
        assertThat(audited("outcome")).containsExactly("succeeded");
    }

    /** Last, because it ends the second server. */
    @Test
    @Order(Integer.MAX_VALUE)
    void aCallInProgressWhenItsServerIsKilledLeavesATrace() throws Exception {
        offer("notes", working().endpoint());
        try (Messages _ =
                agent.at(second).open(request("tools/call", "{'name':'notes__work','_meta':{'progressToken':1}}"))) {
            Cluster.shared().server(second).kill();
        }

        assertThat(audited("tool")).containsExactly("work");
        assertThat(audited("outcome")).containsExactly("running");
        execute("update tool_call set deadline = now() where workspace_id = ?");
        assertThat(audited("outcome")).containsExactly("unknown");
    }

    private ScriptedServer working() throws IOException {
        ScriptedServer server = server("work");
        server.onCall = (exchange, request) -> {
            ScriptedServer.progress(exchange, request, 1, "working");
            ScriptedServer.hang();
        };
        return server;
    }

    private ScriptedServer asking() throws IOException {
        ScriptedServer server = server("greet");
        server.onCall = (exchange, request) -> {
            stream(exchange, QUESTION);
            String heard = "{\"heard\":" + server.answers.take().get("result") + "}";
            ScriptedServer.progress(exchange, request, 1, "answered");
            stream(exchange, event(ScriptedServer.response(request, heard)));
        };
        return server;
    }
}
