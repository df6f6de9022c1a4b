package dev.sepia.e2e.gateway;

import static dev.sepia.e2e.gateway.Agent.request;
import static dev.sepia.e2e.gateway.Agent.statelessMeta;
import static dev.sepia.e2e.gateway.ScriptedServer.event;
import static dev.sepia.e2e.gateway.ScriptedServer.response;
import static dev.sepia.e2e.gateway.ScriptedServer.stream;
import static dev.sepia.e2e.gateway.ScriptedServer.tool;
import static dev.sepia.e2e.stack.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.gateway.Agent.Messages;
import dev.sepia.e2e.stack.Cli;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.gateway.protocol.Mcp;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What passes through the gateway, message by message. */
class ProtocolTest extends GatewayStory {
    @Test
    void definitionsArgumentsResultsAndErrorsPassThroughWhole() throws IOException {
        String open = "{\"n\":12345678901234567890.1234567890,\"none\":null,\"z\":[],\"a\":\"é\\u0000\"}";
        String definition = tool("find", ",'execution':{'taskSupport':'optional'},'future':" + open);
        String result = "{\"content\":[{\"type\":\"hologram\"}],\"structuredContent\":" + open + ",\"future\":1}";
        ScriptedServer server = server();
        server.tools.add(definition);
        server.onCall = (exchange, request) -> ScriptedServer.result(exchange, request, result);
        offer("notes", server.endpoint());

        assertThat(agent.list().at("/tools/0")).hasToString(definition.replace("find", "notes__find"));
        String params = "{\"name\":\"notes__find\",\"arguments\":" + open + ",\"_meta\":{\"trace\":1}}";
        assertThat(agent.ask("tools/call", params).path("result")).hasToString(result);
        assertThat(server.calls.getFirst()).hasToString(params.replace("notes__", ""));

        String error = "{\"code\":-32042,\"message\":\"No\",\"data\":{\"why\":1}}";
        server.onCall = (exchange, request) ->
                ScriptedServer.json(exchange, "{\"id\":" + request.path("id") + ",\"error\":" + error + "}");
        assertThat(agent.call("notes__find").path("error")).hasToString(error);
        assertThat(audited("outcome")).containsExactly("succeeded", "failed");
        assertThat(server.headers.toString()).doesNotContain(team.api().token());
    }

    @Test
    void progressArrivesLiveAndInOrderAndNeverMixesBetweenCallersWithOneToken() throws Exception {
        ScriptedServer server = server("work");
        var steps = Map.of("left", new Semaphore(1), "right", new Semaphore(1));
        server.onCall = (exchange, request) -> {
            String side = request.at("/params/arguments/side").asString();
            for (int step = 1; step <= 3; step++) {
                steps.get(side).acquire();
                // On the session's own stream, where the token alone says whose it is.
                ScriptedServer.progress(server.streams.getLast(), request, step, side);
            }
            steps.get(side).acquire();
            ScriptedServer.result(exchange, request, "{}");
        };
        offer("notes", server.endpoint());
        // The first listing opens more sessions than one, so only the one after a restart has a stream.
        agent.list();
        server.announcesChanges = true;
        server.restart();
        agent.list();
        await().until(() -> server.streams.size() == 1);

        String params = "{'name':'notes__work','arguments':{'side':'%s'},'_meta':{'progressToken':'same'}}";
        try (Messages left = agent.open(request("tools/call", params.formatted("left")));
                Messages right = agent.open(request("tools/call", params.formatted("right")))) {
            for (int step = 1; step <= 3; step++) {
                for (var caller : Map.of("left", left, "right", right).entrySet()) {
                    assertThat(caller.getValue().next().get("params"))
                            .hasToString("{\"progress\":%d,\"message\":\"%s\",\"progressToken\":\"same\"}"
                                    .formatted(step, caller.getKey()));
                    steps.get(caller.getKey()).release();
                }
            }
            assertThat(List.of(left.next(), right.next())).allMatch(message -> message.has("result"));
        }
    }

    @Test
    void aStreamThatAsksQuestionsBreaksOffAndNeverEndsIsRead() throws IOException {
        ScriptedServer server = server("find");
        server.onCall = (exchange, request) -> {
            stream(
                    exchange,
                    "id: 7\r\nretry: 100\r\ndata:\r\n\r\n: comment\n\ndata: {\"jsonrpc\":\"2.0\",\ndata: \"id\":"
                            + request.path("id") + ",\"method\":\"ping\"}\n\n");
            String pong = server.answers.take().toString();
            server.onGet = (rest, _) -> {
                String from = rest.getRequestHeaders().getFirst("Last-Event-ID");
                stream(
                        rest,
                        "event: message\n" + event(response(request, "{\"from\":" + from + ",\"pong\":" + pong + "}")));
                ScriptedServer.hang();
            };
        };
        offer("notes", server.endpoint());

        JsonNode result = agent.call("notes__find").get("result");
        assertThat(result.at("/pong/result")).hasToString("{}");
        assertThat(result.get("from").asInt()).isEqualTo(7);
        assertThat(server.calls).hasSize(1);
    }

    @Test
    void aServersPagesAreFollowedAndWhatCannotBeCalledIsLeftOut() throws IOException {
        ScriptedServer server = server("a", "b", "a", "nul\\u0000", "half\\ud800");
        server.tools.addAll(List.of(
                "7",
                "{\"name\":\"schemaless\"}",
                tool("slow", ",'execution':{'taskSupport':'required'}"),
                tool("files.read", ",'description':'half \\ud800','annotations':{'destructiveHint':{}}")));
        offer("notes", server.endpoint());

        List<String> names = agent.names();
        assertThat(names).hasSize(3).startsWith("notes__a", "notes__b");
        agent.call(names.getLast());
        assertThat(server.calls.getFirst().get("name").asString()).isEqualTo("files.read");
        assertThat(Agent.text(agent.call("notes__nul\\u0000"))).isEqualTo("Unknown tool: notes__nul?");
    }

    @Test
    void aServerKeepsItsNameWhenAnotherWantsIt() throws IOException {
        ScriptedServer first = server("find");
        ScriptedServer second = server("find");
        offer("my.notes", first.endpoint());
        assertThat(agent.names()).containsExactly("my_notes__find");

        offer("my_notes", second.endpoint());
        List<String> names = agent.names();
        assertThat(names)
                .hasSize(2)
                .doesNotHaveDuplicates()
                .startsWith("my_notes__find")
                .allMatch(name -> name.matches("[\\w-]{1,64}"));
        agent.call("my_notes__find");
        assertThat(first.calls).hasSize(1);
        assertThat(second.calls).isEmpty();
    }

    @Test
    void aHundredServersOfFiftyToolsListCompletelyInPages() throws IOException {
        ScriptedServer server =
                server(IntStream.range(0, 50).mapToObj(i -> "tool" + i).toArray(String[]::new));
        String page = "{\"tools\":" + server.tools + "}";
        server.onList = (exchange, request) -> ScriptedServer.result(exchange, request, page);
        IntStream.range(0, 100).forEach(i -> offer("server" + i, server.endpoint() + "/" + i));

        assertThat(agent.list().has("nextCursor")).isTrue();
        assertThat(new Cli(team).json("tools", "list").get("tools").findValuesAsString("name"))
                .hasSize(5_000)
                .doesNotHaveDuplicates();
    }

    @Test
    void aListenerHearsOfAGrantAChangeAndItsApprovalAndNothingAfterItsTokenIsRevoked() throws Exception {
        ScriptedServer server = server("find");
        server.announcesChanges = true;
        JsonNode issued = team.api()
                .post("/tokens", Map.of("name", "agent", "scope", "read"))
                .ok();
        Agent listener = new Agent(team.api().as(issued.get("secret").asString()), agent.path());
        String listen = request(
                "subscriptions/listen", "{'notifications':{'toolsListChanged':true}," + statelessMeta("{}") + "}");
        try (Messages withSession = listener.open(null);
                Messages stateless =
                        listener.stateless("subscriptions/listen", "none").open(listen)) {
            assertThat(stateless.next().at("/params/notifications")).hasToString("{\"toolsListChanged\":true}");
            Runnable bothHear = () -> {
                assertThat(Mcp.methodOf(withSession.next())).isEqualTo("notifications/tools/list_changed");
                assertThat(stateless.next().at("/params/_meta").toString()).contains("subscriptionId\":\"one\"");
            };
            offer("notes", server.endpoint());
            bothHear.run();

            await().until(() -> !server.streams.isEmpty());
            server.tools.set(0, tool("find", ",'title':'New'"));
            await().atMost(BEFORE_A_LIST_IS_OLD).until(() -> server.announceChange() && !held().isEmpty());
            bothHear.run();
            decide(held().getFirst(), "approve");
            bothHear.run();

            team.api().delete("/tokens/" + issued.at("/token/id").asString()).ok();
            offer("more", server.endpoint() + "/more");
            await().until(() -> withSession.next().isMissingNode());
        }
    }

    @Test
    void aStatelessClientIsHeldToItsRevision() throws IOException {
        ScriptedServer server = server();
        server.tools.add(
                "{\"name\":\"go\",\"inputSchema\":{\"type\":\"object\",\"properties\":{\"to\":{\"type\":\"string\",\"x-mcp-header\":\"To\"}}}}");
        offer("notes", server.endpoint());
        String bare = "{" + statelessMeta("{}") + "}";
        String call = request("tools/call", "{'name':'notes__go','arguments':{'to':'é'}," + statelessMeta("{}") + "}");
        Agent caller = agent.stateless("tools/call", "notes__go");

        assertThat(agent.stateless("tools/list", "none")
                        .ask("tools/list", bare)
                        .get("result")
                        .toString())
                .contains("\"resultType\":\"complete\"", "\"cacheScope\":\"private\"", "\"ttlMs\":0");
        assertRefused(agent.stateless("ping", "none").post(request("ping", bare)), 404, -32601);
        assertRefused(agent.stateless("tools/list", "none").post(request("tools/list", "{}")), 400, -32602);
        assertRefused(agent.stateless("tools/call", "other").post(call), 400, -32020);
        assertRefused(caller.with("Mcp-Param-To", "elsewhere").post(call), 400, -32020);
        assertRefused(
                caller.with("MCP-Protocol-Version", "2099-01-01").post(call.replace("2026-07-28", "2099-01-01")),
                400,
                -32022);
        assertThat(server.calls).isEmpty();
        assertThat(caller.with("Mcp-Param-To", "=?base64?w6k=?=")
                        .post(call)
                        .ok()
                        .has("result"))
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"jsonrpc":"2.0","method":"notifications/initialized"}                  | 202 | 0
            {"jsonrpc":"2.0","method":"notifications/cancelled","params":7}         | 202 | 0
            {"jsonrpc":"2.0","method":"tools/call","params":{"name":"a__b"}}        | 202 | 0
            {"jsonrpc":"2.0","id":"unasked","result":{}}                            | 202 | 0
            {"jsonrpc":"2.0","id":1,"method":"resources/list"}                      | 200 | -32601
            {"jsonrpc":"2.0","id":1,"method":"tools/call"}                          | 200 | -32602
            {"jsonrpc":"2.0","id":1,"method":"tools/list","params":{"cursor":"x"}}  | 200 | -32602
            {"jsonrpc":"2.0","id":{},"method":"ping"}                               | 400 | -32600
            {"id":1,"method":"ping"}                                                | 400 | -32600
            [{"jsonrpc":"2.0","id":1,"method":"ping"}]                              | 400 | -32600
            ''                                                                      | 400 | -32600
            {"jsonrpc":                                                             | 400 | -32700
            """)
    void oddMessagesAreAnsweredAsJsonRpcSays(String body, int status, int code) {
        assertRefused(agent.post(body), status, code);
        assertThat(calls()).isEmpty();
    }

    @Test
    void oddRequestsAreAnsweredAsHttpSays() {
        String ping = request("ping", "{}");
        assertThat(new Agent(team.api(), agent.path() + "/").post(ping).status())
                .isEqualTo(200);
        assertThat(team.api().get(agent.path()).status()).isEqualTo(405);
        assertThat(agent.with("Content-Type", "text/plain").post(ping).status()).isEqualTo(415);
        assertThat(agent.with("MCP-Protocol-Version", "1999-01-01").post(ping).status())
                .isEqualTo(400);
        assertThat(agent.with("Origin", "https://other.example.test").post(ping).status())
                .isEqualTo(403);
        assertThat(agent.post(ping + " ".repeat(8 << 20)).status()).isEqualTo(413);
    }

    private static void assertRefused(Reply reply, int status, int code) {
        assertThat(reply.status()).as(reply.text()).isEqualTo(status);
        assertThat(reply.json().at("/error/code").asInt(0)).isEqualTo(code);
    }
}
