package dev.sepia.e2e.gateway;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.Team;
import dev.sepia.gateway.protocol.Mcp;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** An MCP client that shows a story every message. JSON is written with single quotes. */
record Agent(Api api, String path) {
    static Agent of(Team member) {
        return new Agent(member.api(), "/mcp" + member.path());
    }

    static Agent of(Team member, String interfaceId) {
        return new Agent(member.api(), "/mcp/interfaces/" + interfaceId);
    }

    /** The same client, whose next request goes to that replica. */
    Agent at(URI replica) {
        return new Agent(new Api(replica, api.token(), api.headers()), path);
    }

    Agent with(String header, String value) {
        return new Agent(api.withHeader(header, value), path);
    }

    Agent inSession(String capabilities) {
        Reply reply =
                post(request("initialize", "{'protocolVersion':'2025-11-25','capabilities':" + capabilities + "}"));
        return with("Mcp-Session-Id", reply.header("Mcp-Session-Id"));
    }

    /** With the headers of the stateless revision for one request. */
    Agent stateless(String method, String name) {
        return with("MCP-Protocol-Version", "2026-07-28")
                .with("Mcp-Method", method)
                .with("Mcp-Name", name);
    }

    static String statelessMeta(String capabilities) {
        return "'_meta':{'io.modelcontextprotocol/protocolVersion':'2026-07-28','progressToken':'p',"
                + "'io.modelcontextprotocol/clientCapabilities':" + capabilities + "}";
    }

    static String request(String method, String params) {
        return "{'jsonrpc':'2.0','id':'one','method':'" + method + "','params':" + params + "}";
    }

    @CanIgnoreReturnValue
    Reply post(String message) {
        return api.post(path, message.replace('\'', '"'));
    }

    JsonNode ask(String method, String params) {
        return post(request(method, params)).ok();
    }

    JsonNode list() {
        return ask("tools/list", "{}").required("result");
    }

    List<String> names() {
        return list().path("tools")
                .valueStream()
                .map(tool -> tool.get("name").asString())
                .toList();
    }

    @CanIgnoreReturnValue
    JsonNode call(String tool) {
        return call(tool, "{'q':'private'}");
    }

    @CanIgnoreReturnValue
    JsonNode call(String tool, String arguments) {
        return ask("tools/call", "{'name':'" + tool + "','arguments':" + arguments + "}");
    }

    /** The text of a tool result, or the message of an error. */
    static String text(JsonNode response) {
        return response.at(response.has("error") ? "/error/message" : "/result/content/0/text")
                .asString("");
    }

    static String confirmationOf(JsonNode response) {
        return response.requiredAt("/result/_meta/dev.sepia~1confirmation/id").asString();
    }

    /** Returns once the response has begun. A null message opens the session's own stream. */
    Messages open(String message) throws IOException, InterruptedException {
        var request = HttpRequest.newBuilder(api.url().resolve(path))
                .timeout(Duration.ofMinutes(1))
                .header("Authorization", "Bearer " + api.token())
                .header("Content-Type", "application/json")
                .header("Accept", "application/json, text/event-stream");
        api.headers().forEach(request::setHeader);
        if (message != null) {
            request.POST(HttpRequest.BodyPublishers.ofString(message.replace('\'', '"')));
        }
        HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        return new Messages(
                http,
                http.send(request.build(), HttpResponse.BodyHandlers.ofLines())
                        .body()
                        .iterator());
    }

    /** The messages of one response, as they arrive. */
    record Messages(HttpClient http, Iterator<String> lines) implements AutoCloseable {
        /** A missing node at the end of the response. */
        JsonNode next() {
            while (lines.hasNext()) {
                String line = lines.next().replaceFirst("^data: ", "");
                if (line.startsWith("{")) {
                    return Mcp.JSON.readTree(line);
                }
            }
            return MissingNode.getInstance();
        }

        @Override
        public void close() {
            http.shutdownNow();
        }
    }
}
