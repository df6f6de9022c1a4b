package dev.sepia.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.gateway.protocol.Mcp;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpSyncServer;
import io.modelcontextprotocol.server.transport.HttpServletStreamableServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProtocolTest extends GatewayFixture {
    @Test
    void theOfficialClientUsesTheOfficialServerAtBothEndpoints() {
        var transport = HttpServletStreamableServerTransportProvider.builder().build();
        McpSchema.Tool greet = McpSchema.Tool.builder("greet", Map.of("type", "object"))
                .description("Greets")
                .build();
        McpSyncServer server = McpServer.sync(transport)
                .capabilities(
                        McpSchema.ServerCapabilities.builder().tools(false).build())
                .toolCall(
                        greet,
                        (_, request) -> McpSchema.CallToolResult.builder()
                                .addTextContent("Hello, " + request.arguments().get("name"))
                                .build())
                .build();
        try (ServletHost host = new ServletHost(transport)) {
            InterfaceId id = grant("notes", host.url() + "/mcp").id();
            Map.of(workspacePath(), "notes__greet", "/mcp/interfaces/" + id.value(), "greet")
                    .forEach((path, name) -> {
                        try (McpSyncClient client = McpClient.sync(
                                        HttpClientStreamableHttpTransport.builder(gateway.url())
                                                .endpoint(path)
                                                .httpRequestCustomizer((request, _, _, _, _) ->
                                                        request.header("Authorization", "Bearer " + AGENT.value()))
                                                .build())
                                .build()) {
                            assertThat(client.initialize().protocolVersion()).isEqualTo("2025-11-25");
                            client.ping();
                            assertThat(client.listTools().tools())
                                    .extracting(McpSchema.Tool::name)
                                    .containsExactly(name);
                            var result = client.callTool(McpSchema.CallToolRequest.builder(name)
                                    .arguments(Map.of("name", "世界"))
                                    .build());
                            assertThat(((McpSchema.TextContent) result.content().getFirst()).text())
                                    .isEqualTo("Hello, 世界");
                        }
                    });
            server.close();
        }
    }

    @Test
    void definitionsArgumentsAndResultsPassThroughWhole() throws IOException {
        String open = "{\"n\":12345678901234567890.1234567890,\"none\":null,\"z\":[],\"a\":\"é\"}";
        String definition =
                "{\"name\":\"find\",\"inputSchema\":{},\"execution\":{\"taskSupport\":\"optional\"},\"future\":" + open
                        + "}";
        String result = "{\"content\":[{\"type\":\"hologram\"}],\"structuredContent\":" + open + ",\"future\":1}";
        ScriptedServer server = server();
        server.tools.add(definition);
        server.onCall = (exchange, request) -> ScriptedServer.result(exchange, request, result);
        grant("notes", server.endpoint());

        assertThat(list(AGENT).at("/tools/0")).hasToString(definition.replace("find", "notes__find"));
        String params = "{\"name\":\"notes__find\",\"arguments\":" + open + ",\"_meta\":{\"trace\":1}}";
        assertThat(rpc(AGENT, workspacePath(), "tools/call", params).path("result"))
                .hasToString(result);
        assertThat(server.calls.getFirst()).hasToString(params.replace("notes__", ""));
    }

    @Test
    void aServersErrorPassesThroughWhole() throws IOException {
        String error = "{\"code\":-32042,\"message\":\"No\",\"data\":{\"why\":1}}";
        ScriptedServer server = server("find");
        server.onCall = (exchange, request) -> ScriptedServer.json(
                exchange, "{\"jsonrpc\":\"2.0\",\"id\":" + request.path("id") + ",\"error\":" + error + "}");
        grant("notes", server.endpoint());

        assertThat(call(AGENT, "notes__find"))
                .hasToString("{\"jsonrpc\":\"2.0\",\"id\":\"one\",\"error\":" + error + "}");
        assertThat(outcomes()).containsExactly("failed");
    }

    @Test
    void readsAStreamThatAsksQuestionsAndNeverEnds() throws IOException {
        ScriptedServer server = server("find");
        server.onCall = (exchange, request) -> {
            ScriptedServer.stream(
                    exchange,
                    "id: 1\r\ndata:\r\n\r\n: comment\n\ndata: {\"jsonrpc\":\"2.0\",\ndata: \"id\":" + request.path("id")
                            + ",\"method\":\"ping\"}\n\n");
            String pong = server.answers.take().toString();
            ScriptedServer.stream(
                    exchange,
                    "event: message\ndata: " + ScriptedServer.response(request, "{\"pong\":" + pong + "}") + "\n\n");
            ScriptedServer.hang();
        };
        grant("notes", server.endpoint());

        assertThat(call(AGENT, "notes__find").at("/result/pong/result")).hasToString("{}");
    }

    @Test
    void followsPagesAndLeavesOutWhatCannotBeCalled() throws IOException {
        ScriptedServer server = server("a", "b", "a");
        server.tools.addAll(List.of(
                "7",
                "{\"name\":\"schemaless\"}",
                "{\"name\":\"slow\",\"inputSchema\":{},\"execution\":{\"taskSupport\":\"required\"}}",
                "{\"name\":\"c\",\"inputSchema\":{}}"));
        grant("notes", server.endpoint());

        assertThat(names(AGENT)).containsExactly("notes__a", "notes__b", "notes__c");
    }

    @Test
    void namesStayWhenAnotherServerWantsThem() throws IOException {
        var older = declare(
                new InterfaceId("if_1"), "wiki", "mcp", 1, server("find").endpoint());
        ScriptedServer first = server("find", "files.read");
        grant("mcp", first.endpoint());
        List<String> before = names(AGENT);
        ledger.grant(AGENT, older);

        assertThat(names(AGENT)).hasSize(3).containsAll(before).contains("mcp__find", "wiki-mcp__find");
        call(AGENT, before.getLast());
        assertThat(first.calls.getFirst().path("name").asString()).isEqualTo("files.read");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"jsonrpc":"2.0","method":"notifications/initialized"}                  | 202 | 0
            {"jsonrpc":"2.0","method":"tools/call","params":{"name":"a__b"}}        | 202 | 0
            {"jsonrpc":"2.0","id":1,"method":"resources/list"}                      | 200 | -32601
            {"jsonrpc":"2.0","id":1,"method":"tools/call"}                          | 200 | -32602
            {"jsonrpc":"2.0","id":1,"method":"tools/list","params":{"cursor":"x"}}  | 200 | -32602
            {"jsonrpc":"2.0","id":{},"method":"ping"}                               | 400 | -32600
            {"id":1,"method":"ping"}                                                | 400 | -32600
            [{"jsonrpc":"2.0","id":1,"method":"ping"}]                              | 400 | -32600
            ''                                                                      | 400 | -32600
            {"jsonrpc":                                                             | 400 | -32700
            """)
    void answersOddMessagesAsJsonRpcSays(String body, int status, int code) {
        HttpResponse<String> response = send(post(AGENT, workspacePath(), body));

        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(Mcp.JSON.readTree(response.body()).at("/error/code").asInt(0))
                .isEqualTo(code);
        assertThat(ledger.events).isEmpty();
    }

    @Test
    void answersOddRequestsAsHttpSays() {
        String ping = request("ping", "{}");
        assertThat(send(post(AGENT, workspacePath() + "/", ping)).statusCode()).isEqualTo(200);
        assertThat(send(post(AGENT, workspacePath(), ping).GET()).statusCode()).isEqualTo(405);
        assertThat(send(post(AGENT, workspacePath(), ping).setHeader("Content-Type", "text/plain"))
                        .statusCode())
                .isEqualTo(415);
        assertThat(send(post(AGENT, workspacePath(), ping).header("MCP-Protocol-Version", "1999-01-01"))
                        .statusCode())
                .isEqualTo(400);
        assertThat(send(post(AGENT, workspacePath(), ping + " ".repeat(8 << 20)))
                        .statusCode())
                .isEqualTo(413);
    }
}
