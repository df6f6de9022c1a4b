package dev.sepia.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sepia.core.json.Json;
import dev.sepia.e2e.stack.CountingMcpServer;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.JavaMcpClient;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.Team;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** An agent on the official MCP client uses an installed tool, for as long as its binding and the Capsule last. */
class AgentUsesTheGatewayTest {
    private static final String MODULE = """
            variable "endpoint" { type = string }
            variable "motto" { default = "hello" }
            output "mcp_url" { value = var.endpoint }
            output "motto" { value = var.motto }
            """;
    private static final JsonNode CONFIG = Json.MAPPER.readTree("""
            {"interfaceBlueprints": [{
              "key": "tools",
              "name": "counter",
              "spec": {
                "type": "mcp.server",
                "version": "2025-11-25",
                "document": {"transport": "streamable-http"},
                "inputs": {"endpoint": {"source": "capsule_output", "outputName": "mcp_url"}},
                "access": {"visibility": "workspace"}
              },
              "bindings": [{
                "key": "installer",
                "subject": {"source": "installing_principal"},
                "permissions": ["mcp.invoke"],
                "delivery": {"type": "none"}
              }]
            }]}
            """);
    private static final String TOOL = "counter__count";

    private final Team team = DevStack.shared().newTeam();
    private final List<McpSyncClient> agents = new ArrayList<>();
    private CountingMcpServer server;
    private String capsule;
    private String interfaceId;

    @BeforeEach
    void installATool() throws IOException {
        server = new CountingMcpServer();
        capsule = install("first", server);
        interfaceId = team.api()
                .list("/interfaces?workspaceId=" + team.workspaceId(), "interfaces")
                .getFirst()
                .at("/metadata/id")
                .asString();
    }

    @AfterEach
    void stop() {
        agents.forEach(McpSyncClient::close);
        server.close();
    }

    @Test
    void theInstallerListsAndCallsTheToolAndTheCallIsAudited() {
        McpSyncClient agent = agent(team);
        assertThat(tools(agent)).containsExactly(TOOL);
        assertThat(call(agent, TOOL)).isEqualTo("call 1");
        assertThat(call(agent(team, "/mcp/interfaces/" + interfaceId), "count")).isEqualTo("call 2");

        assertThat(auditedCalls()).hasSize(2).allSatisfy(event -> {
            assertThat(event.get("principalId").asString()).isEqualTo(team.principalId());
            assertThat(event.get("serverId").asString()).isEqualTo(interfaceId);
            assertThat(event.at("/outcome").asString()).isEqualTo("succeeded");
        });
        assertThat(team.api().as("").post("/mcp" + team.path(), Map.of()).status())
                .isEqualTo(401);
    }

    @Test
    void anAdminHasTheToolOnlyBetweenAGrantAndItsRevocation() {
        Team admin = team.join("admin");
        McpSyncClient agent = agent(admin);
        assertHasNothing(agent);

        String bindings = "/interfaces/" + interfaceId + "/bindings";
        Map<String, ?> grant = Map.of(
                "subjectRef", Map.of("kind", "Principal", "id", admin.principalId()),
                "permissions", List.of("mcp.invoke"),
                "delivery", Map.of("type", "none"));
        String binding =
                team.api().post(bindings, grant).ok().at("/metadata/id").asString();
        assertThat(call(agent, TOOL)).isEqualTo("call 1");

        team.api().delete(bindings + "/" + binding).ok();
        assertHasNothing(agent);
        Map<String, ?> directCall =
                Map.of("jsonrpc", "2.0", "id", 1, "method", "tools/call", "params", Map.of("name", "count"));
        admin.api().post("/mcp/interfaces/" + interfaceId, directCall).refused(404);
        assertThat(server.calls()).isEqualTo(1);
        assertThat(call(agent(team), TOOL)).isEqualTo("call 2");
    }

    @Test
    void theGatewayFollowsAMappedOutputAndIgnoresAnother() throws IOException {
        McpSyncClient agent = agent(team);
        call(agent, TOOL);
        team.update(capsule, Map.of("variables", Map.of("motto", "welcome")));
        assertThat(call(agent, TOOL)).isEqualTo("call 2");

        try (CountingMcpServer moved = new CountingMcpServer()) {
            team.update(capsule, Map.of("variables", Map.of("endpoint", moved.endpoint())));
            call(agent, TOOL);
            assertThat(moved.calls()).isEqualTo(1);
        }
        List<Long> revisions = auditedCalls().stream()
                .map(event -> event.at("/revision").asLong())
                .toList();
        assertThat(revisions.get(1)).isEqualTo(revisions.getFirst());
        assertThat(revisions.getLast()).isGreaterThan(revisions.getFirst());
    }

    @Test
    void destroyRetiresTheToolAndItsNameWaitsForTheSameCapsule() throws IOException {
        McpSyncClient agent = agent(team);
        call(agent, TOOL);

        team.destroy(capsule);
        assertThat(team.api()
                        .get("/interfaces/" + interfaceId)
                        .ok()
                        .at("/status/phase")
                        .asString())
                .isEqualTo("Retired");
        assertHasNothing(agent);

        try (CountingMcpServer other = new CountingMcpServer()) {
            install("second", other);
            install("first", server);
            assertThat(tools(agent)).containsExactly("second-counter__count", TOOL);
            assertThat(call(agent, TOOL)).isEqualTo("call 2");
        }
    }

    @Test
    void anOutputCannotPointTheGatewayAtTheInstallationsOwnTemporal() {
        String temporal = Json.MAPPER
                .readTree(DevStack.shared().data().resolve("client.json"))
                .get("temporal")
                .asString();
        team.update(capsule, Map.of("variables", Map.of("endpoint", "http://" + temporal + "/mcp")));

        McpSchema.ListToolsResult listing = agent(team).listTools(null);
        assertThat(listing.tools()).isEmpty();
        assertThat(listing.meta().toString()).contains("one of Sepia's own services");
    }

    private String install(String name, CountingMcpServer target) {
        Map<String, ?> more = Map.of("variables", Map.of("endpoint", target.endpoint()), "installConfig", CONFIG);
        return team.install(name, Modules.of(MODULE).url(), more).capsuleId();
    }

    /** Oldest first. */
    private List<JsonNode> auditedCalls() {
        return team.api().list(team.path() + "/calls", "calls").reversed();
    }

    private McpSyncClient agent(Team member) {
        return agent(member, "/mcp" + team.path());
    }

    private McpSyncClient agent(Team member, String path) {
        McpSyncClient agent = JavaMcpClient.connect(member.api().url().resolve(path), member.api()::token);
        agents.add(agent);
        return agent;
    }

    private static void assertHasNothing(McpSyncClient agent) {
        assertThatThrownBy(() -> call(agent, TOOL)).hasMessageContaining("Unknown tool");
        assertThat(tools(agent)).isEmpty();
    }

    private static List<String> tools(McpSyncClient agent) {
        return agent.listTools().tools().stream().map(McpSchema.Tool::name).toList();
    }

    private static String call(McpSyncClient agent, String tool) {
        McpSchema.CallToolResult result =
                agent.callTool(McpSchema.CallToolRequest.builder(tool).build());
        return ((McpSchema.TextContent) result.content().getFirst()).text();
    }
}
