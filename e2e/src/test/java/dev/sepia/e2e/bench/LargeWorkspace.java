package dev.sepia.e2e.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.core.json.Json;
import dev.sepia.e2e.identity.Records;
import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.Cli;
import dev.sepia.e2e.stack.CountingMcpServer;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.Scratch;
import dev.sepia.e2e.stack.Seals;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/**
 * An installation whose one Workspace grows by copies of a colleague's Capsule. Each has eight MCP servers for that
 * colleague, and a launcher and a file handler for every member. The member who is timed has one Capsule, whose server is
 * real. There is also one record of every other kind.
 */
final class LargeWorkspace implements AutoCloseable {
    final DevStack stack = DevStack.start(Scratch.folder("data"), Map.of());
    final Team member;
    final Records records;
    private final CountingMcpServer counter = new CountingMcpServer();
    private final JdbcClient jdbc;
    private final Connection database = stack.database();
    private final String original;

    LargeWorkspace(String toolServer) throws IOException, SQLException {
        jdbc = JdbcClient.create(new SingleConnectionDataSource(database, true));
        Team owner = stack.newTeam();
        Team colleague = owner.join("admin");
        member = owner.join("admin");
        JsonNode config = Declared.config(8);
        ((ArrayNode) config.get("interfaceBlueprints"))
                .add(app("app", "interface.ui.surface", "{\"launcher\": true}", "url", "ui.open"))
                .add(app(
                        "files",
                        "interface.file.handler",
                        "{\"mimeTypes\": [\"text/plain\"], \"extensions\": [\".txt\"]}",
                        "openUrl",
                        "file.open"));
        TestRepository repository = TestRepository.create(Scratch.folder("original"))
                .write("main.tf", Declared.module("https://tools.example.test/mcp"));
        repository.commit();
        original = colleague
                .install("original", repository.url(), Map.of("installConfig", config))
                .text("capsuleId");
        member.install(
                "mine", Modules.of(Declared.module(toolServer)).url(), Map.of("installConfig", Declared.config(1)));
        Declared.server(member, "alone", toolServer, "none");
        new Cli(member).ok("tools", "call", "alone__echo", "text=hello");
        records = new Records(owner, Browser.signedInAs(owner.join("owner")), counter);
    }

    void growTo(int size) throws GeneralSecurityException, IOException, SQLException {
        int present =
                jdbc.sql("select count(*) from capsule").query(Integer.class).single();
        jdbc.sql(Resources.toString(Resources.getResource("bench/multiply.sql"), UTF_8))
                .update();
        jdbc.sql("select pg_temp.multiply_capsule(?, ?, ?)")
                .params(original, present + 1, size)
                .query(_ -> {});
        // The only sealed values that a list opens.
        new Seals(stack)
                .copy(
                        "variables/"
                                + member.capsule(original)
                                        .get("installConfigId")
                                        .asString(),
                        jdbc.sql("select 'variables/' || id from install_config except select name from sealed_chunk")
                                .query(String.class)
                                .list());
        jdbc.sql("vacuum analyze").update();
        jdbc.sql("checkpoint").update();
    }

    String storedSize() {
        return jdbc.sql("select pg_size_pretty(pg_database_size(current_database()))")
                .query(String.class)
                .single();
    }

    @Override
    public void close() throws InterruptedException, SQLException {
        database.close();
        stack.close();
        counter.close();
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
