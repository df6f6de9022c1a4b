package dev.sepia.e2e.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.core.json.Json;
import dev.sepia.e2e.stack.Cli;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Scratch;
import dev.sepia.e2e.stack.Stack;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/**
 * One Workspace that grows by copies of a colleague's Capsule. Each has eight MCP servers for that colleague, and a
 * launcher and a file handler for every member. The member who is timed has one Capsule, whose server is real.
 */
final class LargeWorkspace {

    final Team member;
    final RunJson ownApply;
    private final Stack stack;
    private final String original;
    private int capsules = 2;

    LargeWorkspace(Stack stack, String toolServer) throws IOException {
        this.stack = stack;
        Team colleague = stack.newTeam().join("admin");
        member = colleague.join("admin");
        JsonNode config = Declared.config(8);
        ((ArrayNode) config.get("interfaceBlueprints"))
                .add(app("app", "interface.ui.surface", "{\"launcher\": true}", "url", "ui.open"))
                .add(app("files", "interface.file.handler", "{\"extensions\": [\".txt\"]}", "openUrl", "file.open"));
        TestRepository repository = TestRepository.create(Scratch.folder("original"))
                .write("main.tf", Declared.module("https://tools.example.test/mcp"));
        repository.commit();
        original = colleague
                .install("original", repository.url(), Map.of("installConfig", config))
                .text("capsuleId");
        ownApply = member.install(
                "mine", Modules.of(Declared.module(toolServer)).url(), Map.of("installConfig", Declared.config(1)));
        Declared.server(member, "alone", toolServer, "none");
        Cli cli = new Cli(member);
        cli.ok("tools", "call", cli.json("tools", "list").findValue("name").asString(), "text=hello");
    }

    void growTo(int size) throws IOException, SQLException {
        try (var database = stack.database();
                var statement = database.createStatement()) {
            statement.execute(Resources.toString(Resources.getResource("bench/multiply.sql"), UTF_8));
            statement.execute("select pg_temp.multiply_capsule('%s', %d, %d)".formatted(original, capsules + 1, size));
            statement.execute("vacuum analyze");
            statement.execute("checkpoint");
        }
        capsules = size;
    }

    String storedSize() throws SQLException {
        try (var database = stack.database();
                var size = database.createStatement()
                        .executeQuery("select pg_size_pretty(pg_database_size(current_database()))")) {
            size.next();
            return size.getString(1);
        }
    }

    private static JsonNode app(String name, String type, String document, String input, String permission) {
        return Json.MAPPER.readTree("""
            {"key": "%1$s", "name": "%1$s",
             "spec": {"type": "%2$s", "version": "1", "document": %3$s, "access": {"visibility": "workspace"},
                      "inputs": {"%4$s": {"source": "literal", "value": "https://app.example.test/:id"}}},
             "bindings": [{"key": "all", "subjectRef": {"kind": "Role", "id": "admin"}, "permissions": ["%5$s"],
                           "delivery": {"type": "none"}}]}""".formatted(name, type, document, input, permission));
    }
}
