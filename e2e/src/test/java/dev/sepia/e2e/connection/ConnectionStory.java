package dev.sepia.e2e.connection;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.Stack;
import dev.sepia.e2e.stack.Team;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import tools.jackson.databind.JsonNode;

/** A Workspace of its own with an admin, and a server for its Connection {@code tracker}. */
@Timeout(180)
abstract class ConnectionStory {
    static final String WHOAMI = "tracker__whoami";

    final Stack stack;
    final Team admin;
    final ExternalServer server;
    private final List<ExternalServer> servers = new ArrayList<>();
    private final Map<Team, Browser> browsers = new HashMap<>();

    ConnectionStory(Stack stack) {
        this.stack = stack;
        admin = stack.newTeam().join("admin");
        server = anotherServer();
    }

    @AfterEach
    void stopServers() {
        servers.forEach(ExternalServer::close);
    }

    final ExternalServer anotherServer() {
        servers.add(new ExternalServer());
        return servers.getLast();
    }

    Reply tryToAdd(Map<String, ?> settings) {
        var body = new HashMap<String, Object>(Map.of("name", "tracker", "url", server.url()));
        body.putAll(settings);
        return admin.api().post(admin.path() + "/mcp-connections", body);
    }

    /** Returns its id. */
    @CanIgnoreReturnValue
    String add(Map<String, ?> settings) {
        return tryToAdd(settings).ok("mcpConnection").get("id").asString();
    }

    static String path(String id) {
        return "/mcp-connections/" + id;
    }

    Browser browser(Team member) {
        return browsers.computeIfAbsent(member, Browser::signedInAs);
    }

    /** Presses the page's button, whichever it has. */
    Browser.Page begin(Team member, String id) {
        Browser.Page page =
                browser(member).open("/connections/" + id + "/sign-in").ok();
        return page.press(page.html().select("button").text());
    }

    void signIn(Team member, String id, ExternalServer at, String person) {
        assertThat(browser(member)
                        .open(at.consent(begin(member, id).leavesFor(), person))
                        .ok()
                        .text())
                .contains("You are signed in to");
    }

    /** Adds the Connection with OAuth, signs the admin in as kim, and approves its tools. */
    @CanIgnoreReturnValue
    String ready() {
        String id = add(Map.of());
        signIn(admin, id, server, "kim");
        approveTools();
        return id;
    }

    void approveTools() {
        var _ = tools(admin);
        for (JsonNode review : admin.api().list(admin.path() + "/tool-reviews?status=held", "toolReviews")) {
            admin.api()
                    .post("/tool-reviews/" + review.get("id").asString() + "/approve")
                    .ok();
        }
    }

    List<String> tools(Team member) {
        return ask(member.api(), "tools/list", Map.of())
                .at("/result/tools")
                .valueStream()
                .map(tool -> tool.get("name").asString())
                .toList();
    }

    /** The text of the result, or the message of the error. */
    String call(Team member, String tool) {
        return call(member.api(), tool);
    }

    String call(Api api, String tool) {
        JsonNode response = ask(api, "tools/call", Map.of("name", tool, "arguments", Map.of("a", 1, "b", 2)));
        return response.at(response.has("error") ? "/error/message" : "/result/content/0/text")
                .asString("");
    }

    List<JsonNode> calls() {
        return admin.api().list(admin.path() + "/calls", "calls").reversed();
    }

    /** How many secrets of Connections the vault holds, for all Workspaces. */
    int sealed() throws SQLException {
        try (Connection database = stack.database();
                var query =
                        database.prepareStatement("select count(*) from sealed_chunk where name like 'gateway-mcp-%'");
                ResultSet count = query.executeQuery()) {
            count.next();
            return count.getInt(1);
        }
    }

    private JsonNode ask(Api api, String method, Map<String, ?> params) {
        return api.post("/mcp" + admin.path(), Map.of("jsonrpc", "2.0", "id", 1, "method", method, "params", params))
                .ok();
    }
}
