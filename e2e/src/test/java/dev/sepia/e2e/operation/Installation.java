package dev.sepia.e2e.operation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.cli.Main;
import dev.sepia.cli.shell.Shell;
import dev.sepia.cli.shell.Terminal;
import dev.sepia.core.json.Json;
import dev.sepia.core.sealing.Keysets;
import dev.sepia.e2e.stack.Cluster;
import dev.sepia.e2e.stack.CountingMcpServer;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Scratch;
import dev.sepia.e2e.stack.Stack;
import dev.sepia.e2e.stack.Team;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Timeout;
import tools.jackson.databind.JsonNode;

/** A production installation with a webhook, apart from the shared one because a story here destroys it. */
@Timeout(300)
abstract class Installation {
    static final Receiver WEBHOOK = new Receiver(Stack.authority().httpsServer());
    static final Cluster CLUSTER =
            Cluster.start(Map.of("SEPIA_WEBHOOK_URL", WEBHOOK.url(), "SEPIA_WEBHOOK_SECRET", Receiver.SECRET));

    /** What a process may find beside its settings. Kubernetes adds most of these for Services with Sepia's name. */
    static final Map<String, String> NEIGHBOURS = Map.of(
            "SEPIA_TOKEN", "a-client's",
            "SEPIA_JAVA_OPTIONS", "-Xmx1g",
            "SEPIA_SERVICE_HOST", "192.0.2.1",
            "SEPIA_SERVICE_PORT_HTTP", "80",
            "SEPIA_PORT", "tcp://192.0.2.1:80",
            "SEPIA_PORT_80_TCP_ADDR", "192.0.2.1",
            "SEPIA_POSTGRES_SERVICE_PORT", "5432",
            "SEPIA_POSTGRES_PORT", "tcp://192.0.2.2:5432");

    final Team team = CLUSTER.newTeam();

    record Outcome(int exit, String output) {}

    /** Runs the command in this JVM. */
    static Outcome sepia(Map<String, String> environment, String... arguments) {
        var output = new ByteArrayOutputStream();
        int exit = Main.run(
                new Shell(environment, Scratch.folder("checkout"), new Terminal(output, output, null, false)),
                arguments);
        return new Outcome(exit, output.toString(UTF_8));
    }

    static Map<String, String> settingsWith(String name, Object value) {
        var settings = new HashMap<>(CLUSTER.settings());
        settings.put(name, value.toString());
        return settings;
    }

    static Path anotherKeyset() {
        Path keyset = Scratch.folder("keys").resolve("keyset.json");
        Keysets.create(keyset);
        return keyset;
    }

    RunJson planGreeter(String name) {
        return team.planInstall(name, CLUSTER.serve(Modules.of(Modules.GREETER)));
    }

    /** Installs a Capsule named counter that offers the server to every member, and returns the apply. */
    @CanIgnoreReturnValue
    RunJson installCounter(CountingMcpServer server) {
        JsonNode config = Json.MAPPER.readTree("""
                {"interfaceBlueprints": [{"key": "tools", "name": "counter",
                  "bindings": [{"key": "members", "subjectRef": {"kind": "Role", "id": "viewer"},
                                "delivery": {"type": "none"}, "permissions": ["mcp.invoke"]}],
                  "spec": {"type": "mcp.server", "version": "2025-11-25", "access": {"visibility": "workspace"},
                           "document": {"transport": "streamable-http"},
                           "inputs": {"endpoint": {"source": "capsule_output", "outputName": "url"}}}}]}""");
        String module = Modules.GREETER + "output \"url\" { value = \"%s\" }".formatted(server.endpoint());
        return team.install("counter", CLUSTER.serve(Modules.of(module)), Map.of("installConfig", config));
    }

    JsonNode listTools() {
        return ask("tools/list", Map.of()).get("tools");
    }

    JsonNode count() {
        return ask("tools/call", Map.of("name", "counter__count", "arguments", Map.of("note", "private")));
    }

    private JsonNode ask(String method, Map<String, ?> params) {
        return team.api()
                .post("/mcp" + team.path(), Map.of("jsonrpc", "2.0", "id", 1, "method", method, "params", params))
                .ok("result");
    }
}
