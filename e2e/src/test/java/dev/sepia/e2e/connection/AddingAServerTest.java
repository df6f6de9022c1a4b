package dev.sepia.e2e.connection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.stack.Cli;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Scratch;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** An admin adds a server that is open to all, or that takes one key. */
class AddingAServerTest extends ConnectionStory {
    private static final String KEY = "key-" + UUID.randomUUID();

    AddingAServerTest() {
        super(DevStack.shared());
    }

    @Test
    void toolsWaitForReviewAndThenMeetPolicyConfirmationAndAudit() {
        server.key = "";
        server.overrides.put("/.well-known/oauth-protected-resource/mcp", exchange -> {
            exchange.getResponseHeaders().add("Content-Type", "text/event-stream");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(new byte[2 << 20]);
        });
        String id = add(Map.of());

        assertThat(tools(admin)).isEmpty();
        assertThat(call(admin, WHOAMI)).startsWith("Unknown tool");
        assertThat(new Cli(admin).ok("tools", "reviews"))
                .contains("external server")
                .doesNotContain("no Run");
        assertThat(browser(admin).open(admin.page("/inbox")).ok().text())
                .contains("External server")
                .doesNotContain("No Run");
        approveTools();
        assertThat(tools(admin)).containsExactly(WHOAMI, "tracker__wipe");
        assertThat(call(admin, WHOAMI)).isEqualTo("everybody");
        var _ = call(admin, "tracker__wipe");
        admin.operator()
                .put(
                        admin.path() + "/call-policy",
                        Map.of("rules", List.of(Map.of("name", "inside", "when", "server.external", "result", "deny"))))
                .ok();
        assertThat(call(admin, WHOAMI)).contains("The rule inside");

        assertThat(server.callers).hasSize(1);
        assertThat(server.presented).containsOnly("");
        assertThat(calls())
                .extracting(call -> call.get("decision").asString())
                .containsExactly("hidden", "allowed", "needs_confirmation", "denied");
        assertThat(admin.api()
                        .get("/calls/" + calls().get(1).get("id").asString())
                        .ok()
                        .toString())
                .contains(id);
        admin.api()
                .post("/mcp/interfaces/" + id, Map.of("jsonrpc", "2.0", "id", 1, "method", "prompts/list"))
                .refused(404);
    }

    @Test
    void aRoleDecidesWhoUsesItAndRemovalEndsThatAtOnce() throws SQLException {
        int before = sealed();
        server.key = KEY;
        String id = add(Map.of("header", Map.of("value", KEY)));
        approveTools();
        Team viewer = admin.join("viewer");

        assertThat(call(admin.join("member"), WHOAMI)).isEqualTo("everybody");
        assertThat(call(viewer, WHOAMI)).startsWith("Unknown tool");
        new Cli(admin).ok("connections", "set-role", "Tracker", "viewer");
        assertThat(call(viewer, WHOAMI)).isEqualTo("everybody");
        assertThat(sealed()).isEqualTo(before + 1);
        new Cli(admin).ok("connections", "remove", id);

        assertThat(call(viewer, WHOAMI)).startsWith("Unknown tool");
        assertThat(sealed()).isEqualTo(before);
        assertThat(admin.api().get(admin.path() + "/activity").text())
                .contains("mcp_connection.added", "mcp_connection.updated", "mcp_connection.removed");
    }

    @Test
    void aKeyGoesOnlyToTheUrlThatItWasGivenFor() throws IOException {
        server.header = "X-Api-Key";
        server.key = KEY;
        ExternalServer moved = anotherServer();
        moved.key = "Bearer second";
        var cli = new Cli(admin);
        Path file = Files.writeString(Scratch.folder("key").resolve("key.txt"), "\uFEFF" + KEY + "\r\n");

        assertThat(cli.run("connections", "add", "tracker", server.url()).err()).contains("wants credentials");
        assertThat(cli.run("connections", "add", "tracker", server.url(), "--token-file", file)
                        .err())
                .contains("does not accept this Authorization header. Check the key.");
        assertThat(cli.ok("connections", "add", "tracker", server.url(), "--header", "X-Api-Key", "--token-file", file))
                .contains("Held for review: 2");
        approveTools();
        assertThat(cli.ok("connections", "update", "tracker")).contains("Tools ready: 2");
        assertThat(cli.run("connections", "update", "tracker", "--url", moved.url())
                        .err())
                .contains("header is required");
        assertThat(moved.presented).isEmpty();
        cli.ok(
                "connections",
                "update",
                "tracker",
                "--url",
                moved.url(),
                "--token-file",
                Files.writeString(file, "second"));

        assertThat(call(admin, WHOAMI)).isEqualTo("everybody");
        assertThat(moved.presented).containsOnly("Bearer second");
        assertThat(cli.ok("connections", "list")).contains("tracker", moved.url(), "header");
    }

    @Test
    void badSettingsAreRefusedWithTheirCauseAndStoreNothing() {
        server.key = "";
        Map<Map<String, ?>, String> causes = Map.of(
                Map.of("url", "mcp server"), "url must be a URL",
                Map.of("url", "ftp://127.0.0.1/mcp"), "must start with https://",
                Map.of("url", server.url() + "?api_key=" + KEY), "url holds a credential",
                Map.of("url", server.url().replace("//", "//" + KEY + "@")), "url holds a credential",
                Map.of("url", admin.api().url() + "/mcp" + admin.path()), "Sepia's own",
                Map.of("name", "two words"), "name must be",
                Map.of("header", Map.of("name", "Mcp-Session-Id", "value", KEY)), "header.name must be",
                Map.of("header", Map.of("value", KEY + "\r\nX-More: 1")), "header.value must be one line",
                Map.of("header", Map.of("value", KEY), "authentication", "oauth"), "one way to authenticate");

        causes.forEach((settings, cause) ->
                assertThat(tryToAdd(settings).refused(400)).contains(cause).doesNotContain(KEY));
        assertThat(tryToAdd(Map.of("url", server.origin())).refused(409)).contains("speaks no revision of MCP");
        assertThat(tryToAdd(Map.of("authentication", "oauth")).refused(409)).contains("publishes no OAuth metadata");
        assertThat(admin.api().list(admin.path() + "/mcp-connections", "mcpConnections"))
                .isEmpty();
        add(Map.of("name", " Tracker ", "url", " " + server.url() + "\r\n"));
        assertThat(tryToAdd(Map.of()).refused(409)).contains("named tracker already");
    }
}
