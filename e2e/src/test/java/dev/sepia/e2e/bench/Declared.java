package dev.sepia.e2e.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.core.json.Json;
import dev.sepia.e2e.stack.Team;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** The MCP servers that the benchmarks declare. */
final class Declared {
    private Declared() {}

    /** A module with one resource, and the Output {@code mcp_url}. */
    static String module(String endpoint) {
        return """
                resource "terraform_data" "server" {
                  input = "%s"
                }
                output "mcp_url" {
                  value = terraform_data.server.output
                }
                """.formatted(endpoint);
    }

    /** An InstallConfig that declares the Output as that many servers, each bound to the installer. */
    static JsonNode config(int servers) {
        return Json.MAPPER.readTree(IntStream.range(0, servers)
                .mapToObj(index ->
                        """
                        {"key": "tools%d", "name": "tools%1$d", "spec": %s,
                         "bindings": [{"key": "installer", "subject": {"source": "installing_principal"},
                                       "permissions": ["mcp.invoke"], "delivery": {"type": "none"}}]}""".formatted(index, spec("{\"source\": \"capsule_output\", \"outputName\": \"mcp_url\"}")))
                .collect(Collectors.joining(",", "{\"interfaceBlueprints\": [", "]}")));
    }

    /** Declares a server of the Workspace's own, binds the member to it, and returns its path. */
    @CanIgnoreReturnValue
    static String server(Team team, String name, String endpoint, String delivery) {
        String path = "/interfaces/"
                + team.api()
                        .post("/interfaces", """
                {"workspaceId": "%s", "name": "%s", "ownerRef": {"kind": "Workspace", "id": "%1$s"}, "spec": %s}""".formatted(
                                        team.workspaceId(),
                                        name,
                                        spec("{\"source\": \"literal\", \"value\": \"" + endpoint + "\"}")))
                        .ok()
                        .at("/metadata/id")
                        .asString();
        team.api()
                .post(path + "/bindings", """
                {"subjectRef": {"kind": "Principal", "id": "%s"}, "permissions": ["mcp.invoke"], "delivery": {"type": "%s"}}""".formatted(team.principalId(), delivery))
                .ok();
        if (delivery.equals("oauth2")) {
            team.api().get(path + "/ownership" + Team.WAIT).ok();
        }
        assertThat(team.api().get(path + "?permission=mcp.invoke").status()).isEqualTo(200);
        return path;
    }

    private static String spec(String endpoint) {
        return """
                {"type": "mcp.server", "version": "2025-11-25", "document": {"transport": "streamable-http"},
                 "inputs": {"endpoint": %s}, "access": {"visibility": "workspace", "resourceUriInput": "endpoint"}}""".formatted(endpoint);
    }
}
