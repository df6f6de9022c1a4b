package dev.sepia.e2e.interfaces;

import static dev.sepia.e2e.interfaces.Declaring.path;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.core.json.Json;
import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Team;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A module's Outputs reach an Interface and its bindings through real applies. */
class OutputsBecomeInterfacesTest {
    private static final String MODULE = """
            variable "host" { default = "first.example.test" }
            variable "note" { default = "one" }
            output "mcp_url" { value = "https://${var.host}/mcp" }
            output "note" { value = var.note }
            output "urls" { value = { home = "https://${var.host}/" } }
            """;
    private static final JsonNode CONFIG = Json.MAPPER.readTree("""
            {"outputAllowlist": {"remark": {"from": "note", "type": "string"}},
             "interfaceBlueprints": [
              {"key": "tools", "name": "tools",
               "spec": {"type": "mcp.server", "version": "2025-11-25", "document": {"transport": "streamable-http"},
                        "inputs": {"endpoint": {"source": "capsule_output", "outputName": "mcp_url"}},
                        "access": {"visibility": "workspace"}},
               "bindings": [{"key": "me", "subject": {"source": "installing_principal"},
                             "permissions": ["mcp.invoke"], "delivery": {"type": "none"}}]},
              {"key": "home", "name": "home",
               "spec": {"type": "interface.ui.surface", "version": "1", "document": {"launcher": true},
                        "inputs": {"url": {"source": "capsule_output", "outputName": "urls", "pointer": "/home"}},
                        "access": {"visibility": "workspace"}},
               "bindings": [{"key": "all", "subjectRef": {"kind": "Role", "id": "viewer"},
                             "permissions": ["ui.open"], "delivery": {"type": "none"}}]}]}""");

    private final Team team = DevStack.shared().newTeam();
    private final Api api = team.api();
    private final TestRepository repository = Modules.of(MODULE);

    @Test
    void anInterfaceAndABindingWrittenByHandBecomeResolvedAndReady() {
        RunJson apply = team.install("research", repository.url(), Map.of());

        JsonNode created = api.post("/interfaces", """
                {"workspaceId": "%s", "name": "researchTools", "ownerRef": {"kind": "Capsule", "id": "%s"},
                 "spec": {"type": "mcp.server", "version": "2025-11-25",
                          "document": {"transport": "streamable-http", "display": {"title": "Research tools"}},
                          "inputs": {"endpoint": {"source": "capsule_output", "capsuleId": "%2$s", "outputName": "mcp_url"}},
                          "access": {"visibility": "workspace", "resourceUriInput": "endpoint"}}}""".formatted(team.workspaceId(), apply.capsuleId()))
                .ok();
        JsonNode binding = api.post(path(created) + "/bindings", """
                {"subjectRef": {"kind": "Principal", "id": "%s"}, "permissions": ["mcp.invoke"], "delivery": {"type": "none"}}""".formatted(team.principalId()))
                .ok();

        assertThat(created.at("/status/phase").asString()).isEqualTo("Resolved");
        assertThat(created.at("/status/resolvedInputs/endpoint").asString())
                .isEqualTo("https://first.example.test/mcp");
        assertThat(created.at("/status/provenance/endpoint/runId").asString()).isEqualTo(apply.id());
        assertThat(binding.at("/status/phase").asString()).isEqualTo("Ready");
        assertThat(binding.at("/status/observedInterfaceRevision")).isEqualTo(created.at("/status/resolvedRevision"));
        assertThat(usable()).containsExactly(created);
    }

    @Test
    void theRevisionMovesForAMappedOutputAndNotForAnother() {
        String capsule = install();
        assertThat(usable().getFirst().at("/status/resolvedRevision").asInt()).isEqualTo(1);

        RunJson unmapped = team.update(capsule, Map.of("variables", Map.of("note", "two")));
        JsonNode status = usable().getFirst().get("status");
        assertThat(status.get("resolvedRevision").asInt()).isEqualTo(1);
        assertThat(status.at("/provenance/endpoint/runId").asString()).isEqualTo(unmapped.id());
        assertThat(status.get("conditions")).hasSize(1);
        assertThat(api.get("/capsules/" + capsule + "/outputs").ok("output").get("publicOutputs"))
                .hasToString("{\"remark\":\"two\"}");

        team.update(capsule, Map.of("variables", Map.of("host", "second.example.test")));
        status = usable().getFirst().get("status");
        assertThat(status.get("resolvedRevision").asInt()).isEqualTo(2);
        assertThat(status.at("/resolvedInputs/endpoint").asString()).isEqualTo("https://second.example.test/mcp");
    }

    @Test
    void aSensitiveOrMissingOutputLeavesItNotReadyWithTheReason() {
        String capsule = install();
        String tools = path(usable().getFirst());

        repository.write("main.tf", """
                output "mcp_url" {
                  value     = "https://private.example.test/mcp"
                  sensitive = true
                }""").commit();
        team.update(capsule, Map.of());
        assertThat(problemOf(tools)).contains("mcp_url", "is marked sensitive");
        assertThat(api.get("/capsules/" + capsule + "/outputs").text())
                .contains("\"mcp_url\":\"sensitive\"")
                .doesNotContain("private.example");

        repository.write("main.tf", "output \"other\" { value = 1 }").commit();
        team.update(capsule, Map.of());
        assertThat(problemOf(tools)).contains("mcp_url", "does not exist");
    }

    @Test
    void destroyingTheCapsuleRetiresItsInterfacesAndRevokesTheirBindings() {
        String capsule = install();
        String tools = path(usable().getFirst());
        Api viewer = team.join("viewer").api();
        assertThat(viewer.list(team.path() + "/ui-surfaces?capsuleId=" + capsule, "interfaces"))
                .extracting(surface -> surface.at("/status/resolvedInputs/url").asString())
                .containsExactly("https://first.example.test/");

        team.destroy(capsule);

        assertThat(api.get(tools).ok().at("/status/phase").asString()).isEqualTo("Retired");
        assertThat(api.get(tools + "/bindings")
                        .ok()
                        .at("/bindings/0/status/phase")
                        .asString())
                .isEqualTo("Revoked");
        assertThat(viewer.list(team.path() + "/ui-surfaces", "interfaces")).isEmpty();
        assertThat(api.get("/capsules/" + capsule + "/outputs").ok()).isEmpty();
    }

    private String install() {
        return team.install("research", repository.url(), Map.of("installConfig", CONFIG))
                .capsuleId();
    }

    private List<JsonNode> usable() {
        return api.list(
                "/interfaces?type=mcp.server&phase=Resolved&permission=mcp.invoke&workspaceId=" + team.workspaceId(),
                "interfaces");
    }

    private String problemOf(String path) {
        JsonNode status = api.get(path).ok("status");
        assertThat(status.get("phase").asString()).isEqualTo("NotReady");
        assertThat(status.has("resolvedInputs")).isFalse();
        assertThat(status.at("/conditions/0/reason").asString()).isEqualTo("InputNotReady");
        assertThat(api.get(path + "/bindings")
                        .ok()
                        .at("/bindings/0/status/phase")
                        .asString())
                .isEqualTo("NotReady");
        assertThat(usable()).isEmpty();
        return status.at("/conditions/0/message").asString();
    }
}
