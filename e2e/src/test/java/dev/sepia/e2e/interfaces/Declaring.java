package dev.sepia.e2e.interfaces;

import dev.sepia.core.json.Json;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.Team;
import java.util.List;
import java.util.Map;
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

    Reply grant(String target, String kind, String id, String permission, String delivery) {
        return team.api()
                .post(
                        target + "/bindings",
                        Map.of(
                                "subjectRef",
                                Map.of("kind", kind, "id", id),
                                "permissions",
                                List.of(permission),
                                "delivery",
                                Map.of("type", delivery)));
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

    static String name(JsonNode target) {
        return target.at("/metadata/name").asString();
    }

    static String path(JsonNode target) {
        return "/interfaces/" + target.at("/metadata/id").asString();
    }
}
