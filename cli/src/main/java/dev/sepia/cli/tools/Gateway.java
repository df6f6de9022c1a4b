package dev.sepia.cli.tools;

import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Style;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The two MCP methods that the command line needs. */
final class Gateway {
    private final Session session;

    Gateway(Session session) {
        this.session = session;
    }

    /** Every page of tools. A server that did not answer is reported, so that its tools are not silently missing. */
    List<JsonNode> tools() {
        List<JsonNode> tools = new ArrayList<>();
        ObjectNode parameters = Json.object();
        while (true) {
            JsonNode page = request("tools/list", parameters);
            page.path("tools").forEach(tools::add);
            for (JsonNode server : page.path("_meta").path("dev.sepia/unavailable")) {
                session.terminal()
                        .err()
                        .line(
                                Style.YELLOW.on("Warning: "),
                                Json.text(server, "server"),
                                " is unavailable: ",
                                Json.text(server, "reason"));
            }
            for (JsonNode server : page.path("_meta").path("dev.sepia/held")) {
                session.terminal()
                        .err()
                        .line(
                                Style.YELLOW.on("Held for review: "),
                                Json.text(server, "tools"),
                                " of ",
                                Json.text(server, "server"),
                                "'s tools.");
            }
            if (!page.has("nextCursor")) {
                return tools;
            }
            parameters.set("cursor", page.path("nextCursor"));
        }
    }

    JsonNode call(String name, ObjectNode arguments) {
        return request("tools/call", Json.object().put("name", name).set("arguments", arguments));
    }

    private JsonNode request(String method, ObjectNode parameters) {
        ObjectNode message = Json.object()
                .put("jsonrpc", "2.0")
                .put("id", 1)
                .put("method", method)
                .set("params", parameters);
        JsonNode reply = session.api().postToGateway(session.workspace(), message);
        if (reply.has("error")) {
            throw Exit.FAILED.because(Json.text(reply.path("error"), "message"));
        }
        return reply.path("result");
    }
}
