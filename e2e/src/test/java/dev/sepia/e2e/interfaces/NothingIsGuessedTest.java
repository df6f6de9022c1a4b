package dev.sepia.e2e.interfaces;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.stack.Cli;
import dev.sepia.e2e.stack.CountingMcpServer;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Only what was declared, in a type that Sepia knows, becomes a tool or an app. */
class NothingIsGuessedTest {
    private final Team team = DevStack.shared().newTeam();
    private final Declaring declaring = new Declaring(team);
    private final Cli cli = new Cli(team);

    @Test
    void anOutputAloneMakesNoInterfaceWhateverItsNameOrShape() {
        String module = """
                output "mcp_url" { value = "https://app.example.test/mcp" }
                output "interfaces" { value = [{ type = "mcp.server", endpoint = "https://app.example.test/mcp" }] }
                """;

        String capsule = team.install("app", Modules.of(module).url(), Map.of()).capsuleId();

        assertThat(team.outputs(capsule).propertyNames()).contains("mcp_url", "interfaces");
        assertThat(declaring.list("")).isEmpty();
    }

    @Test
    void anUnknownTypeIsKeptAndNeverBecomesAToolOrAnApp() throws IOException {
        try (var server = new CountingMcpServer()) {
            String document = """
                    {"transport": "streamable-http", "launcher": true, "extensions": [".md"]}""";
            Map<String, String> urls = Map.of(
                    "endpoint", server.endpoint(), "url", server.endpoint(), "openUrl", server.endpoint() + "/:id");
            String target = declaring.literal("lookalike", "acme.server", "2025-11-25", document, urls, Map.of());
            declaring.grant(target, "Role", "viewer", "mcp.invoke", "none").ok();
            declaring.grant(target, "Role", "member", "ui.open", "none").ok();
            declaring.grant(target, "Role", "admin", "file.open", "none").ok();

            assertThat(declaring.list("&permission=mcp.invoke")).hasSize(1);
            assertThat(cli.json("tools", "list").get("tools")).isEmpty();
            assertThat(cli.json("apps", "list").get("launchers")).isEmpty();
            assertThat(team.api().list(team.path() + "/file-handlers", "fileHandlers"))
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mcp.server             | 2025-11-25 | {"transport": "sse"}             | endpoint | transport must be
            mcp.server             | 2025-11-25 | {"transport": "streamable-http"} | url      | inputs.endpoint is required
            interface.ui.surface   | 1          | {"launcher": "true"}             | url      | launcher must be true
            interface.ui.surface   | 1          | {"launcher": true}               | home     | inputs.url is required
            interface.file.handler | 1          | {"mimeTypes": []}                | openUrl  | at least one of mimeTypes
            interface.file.handler | 1          | {"extensions": [".md"]}          | openUrl  | path segment :id
            """)
    void aKnownTypeThatBreaksItsRulesIsRefused(
            String type, String version, String document, String input, String reason) {
        String body = """
                {"workspaceId": "%s", "name": "app", "ownerRef": {"kind": "Workspace", "id": "%1$s"},
                 "spec": {"type": "%s", "version": "%s", "document": %s, "access": {"visibility": "workspace"},
                          "inputs": {"%s": {"source": "literal", "value": "https://app.example.test/file:id"}}}}""".formatted(team.workspaceId(), type, version, document, input);

        assertThat(team.api().post("/interfaces", body).refused(400)).contains(reason);
    }
}
