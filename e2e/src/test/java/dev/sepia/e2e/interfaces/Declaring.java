package dev.sepia.e2e.interfaces;

import dev.sepia.core.json.Json;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.Team;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Short ways to write and read Interfaces over REST, as one member. */
record Declaring(Team team) {
    /** A Workspace-owned Interface whose inputs are literals. Returns its path. */
    String literal(
            String name,
            String type,
            String version,
            String document,
            Map<String, String> inputs,
            Map<String, String> access) {
        ObjectNode spec = Json.MAPPER.createObjectNode().put("type", type).put("version", version);
        spec.set("document", Json.MAPPER.readTree(document));
        inputs.forEach((input, value) -> spec.withObject("/inputs")
                .putObject(input)
                .put("source", "literal")
                .put("value", value));
        access.forEach(spec.putObject("access").put("visibility", "workspace")::put);
        return create(name, spec);
    }

    String create(String name, JsonNode spec) {
        Map<String, ?> owner = Map.of("kind", "Workspace", "id", team.workspaceId());
        return path(team.api()
                .post(
                        "/interfaces",
                        Map.of("workspaceId", team.workspaceId(), "name", name, "ownerRef", owner, "spec", spec))
                .ok());
    }

    void edit(String target, JsonNode spec) {
        team.api()
                .withHeader("If-Match", team.api().get(target).header("ETag"))
                .patch(target, Map.of("spec", spec))
                .ok();
    }

    Reply grant(String target, String kind, String id, String permission, String delivery) {
        return team.api()
                .post(
                        target + "/bindings",
                        Map.of(
                                "subjectRef", Map.of("kind", kind, "id", id),
                                "permissions", List.of(permission),
                                "delivery", Map.of("type", delivery)));
    }

    void grantToAll(String target, String permission) {
        grant(target, "Role", "viewer", permission, "none").ok();
    }

    /** Those that are not retired, narrowed by a query such as {@code &permission=mcp.invoke}. */
    List<JsonNode> list(String query) {
        return team.api().list("/interfaces?workspaceId=" + team.workspaceId() + query, "interfaces");
    }

    JsonNode named(String name) {
        return list("").stream()
                .filter(found -> name(found).equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** An MCP server whose endpoint is the Output {@code url} of the Capsule, or of its own when in a blueprint. */
    static ObjectNode toolsSpec(@Nullable String capsuleId, String version) {
        ObjectNode spec = (ObjectNode) Json.MAPPER.readTree("""
                {"type": "mcp.server", "document": {"transport": "streamable-http"}, "access": {"visibility": "workspace"},
                 "inputs": {"endpoint": {"source": "capsule_output", "outputName": "url"}}}""");
        if (capsuleId != null) {
            spec.withObject("/inputs/endpoint").put("capsuleId", capsuleId);
        }
        return spec.put("version", version);
    }

    /** An InstallConfig whose one blueprint, {@code tools}, lets a role invoke it. */
    static ObjectNode toolsBlueprint(JsonNode spec, String role, String delivery) {
        return (ObjectNode) Json.MAPPER.readTree("""
                {"interfaceBlueprints": [{"key": "tools", "name": "tools", "spec": %s, "bindings": [
                  {"key": "team", "subjectRef": {"kind": "Role", "id": "%s"}, "permissions": ["mcp.invoke"],
                   "delivery": {"type": "%s"}}]}]}""".formatted(spec, role, delivery));
    }

    static String name(JsonNode target) {
        return target.at("/metadata/name").asString();
    }

    static String path(JsonNode target) {
        return "/interfaces/" + target.at("/metadata/id").asString();
    }
}
