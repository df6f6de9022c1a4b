package dev.sepia.e2e.ownership;

import static dev.sepia.e2e.stack.Patience.await;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.core.json.Json;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Team;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** An MCP server's Interface with an {@code oauth2} binding, as one member acts on it. */
public record Protected(Team team, String id) {
    private static final String SPEC = """
            {"type": "mcp.server", "version": "2025-11-25", "document": {"transport": "streamable-http"},
             "inputs": {"endpoint": %s}, "access": {"visibility": "workspace", "resourceUriInput": "endpoint"}}""";

    /** Plans a Capsule that binds its installer to this endpoint. */
    static RunJson plan(Team team, String name, String endpoint) {
        var module = Modules.of("""
                variable "endpoint" { type = string }
                output "url" { value = var.endpoint }
                """);
        return team.planInstall(
                name,
                module.url(),
                Map.of("variables", Map.of("endpoint", endpoint), "installConfig", installConfig(name)));
    }

    /** Binds the installer to the endpoint in the Output {@code url}. */
    public static JsonNode installConfig(String name) {
        return Json.MAPPER.readTree(
                """
                {"interfaceBlueprints": [{"key": "tools", "name": "%s", "spec": %s, "bindings": [
                  {"key": "installer", "subject": {"source": "installing_principal"},
                   "permissions": ["mcp.invoke"], "delivery": {"type": "oauth2"}}]}]}""".formatted(name, SPEC.formatted("{\"source\": \"capsule_output\", \"outputName\": \"url\"}")));
    }

    static Protected of(Team team, RunJson run) {
        String filter = "?workspaceId=" + team.workspaceId() + "&ownerKind=Capsule&ownerId=" + run.capsuleId();
        return new Protected(
                team, idOf(team.api().list("/interfaces" + filter, "interfaces").getFirst()));
    }

    /** One that the Workspace owns, made through REST and granted to the member. */
    public static Protected declare(Team team, String name, String endpoint) {
        Map<String, ?> body = Map.of(
                "workspaceId", team.workspaceId(),
                "name", name,
                "ownerRef", Map.of("kind", "Workspace", "id", team.workspaceId()),
                "spec", spec(endpoint));
        var declared =
                new Protected(team, idOf(team.api().post("/interfaces", body).ok()));
        declared.grant("Principal", team.principalId());
        return declared;
    }

    /** The proof of an Interface that the Workspace owns. */
    public static String proofOf(Team team) {
        return "sepia-ownership=" + team.workspaceId();
    }

    static String proofOf(Team team, RunJson run) {
        return team.capsule(run.capsuleId()).get("ownershipProof").asString();
    }

    public Protected as(Team member) {
        return new Protected(member, id);
    }

    public String path() {
        return "/interfaces/" + id;
    }

    /** Returns the binding's path. */
    @CanIgnoreReturnValue
    public String grant(String kind, String subject) {
        Map<String, ?> terms = Map.of(
                "subjectRef", Map.of("kind", kind, "id", subject),
                "permissions", List.of("mcp.invoke"),
                "delivery", Map.of("type", "oauth2"));
        return path() + "/bindings/"
                + idOf(team.api().post(path() + "/bindings", terms).ok());
    }

    void moveTo(String endpoint) {
        team.api()
                .withHeader("If-Match", team.api().get(path()).header("ETag"))
                .patch(path(), Map.of("spec", spec(endpoint)))
                .ok();
    }

    /** Once the check that is under way has ended. */
    @CanIgnoreReturnValue
    public JsonNode ownership() {
        return team.api().get(path() + "/ownership?wait=60").ok("ownership");
    }

    @CanIgnoreReturnValue
    JsonNode retry() {
        return team.api().post(path() + "/ownership/retry?wait=60").ok("ownership");
    }

    JsonNode firstBinding() {
        return team.api().list(path() + "/bindings", "bindings").getFirst();
    }

    /** The first binding's phase and reason, and then any message. */
    String readiness() {
        JsonNode status = firstBinding().get("status");
        JsonNode ready = status.at("/conditions/0");
        return "%s %s %s"
                .formatted(
                        status.get("phase").asString(),
                        ready.get("reason").asString(),
                        ready.path("message").asString(""))
                .strip();
    }

    public void awaitReady() {
        await().until(() -> readiness().startsWith("Ready"));
    }

    public Reply exchange() {
        return team.api().post(path() + "/token", Map.of("permission", "mcp.invoke"));
    }

    public String token() {
        return exchange().ok("access_token").asString();
    }

    /** Oldest first. */
    List<JsonNode> events(String actionPrefix) {
        return team.api().list(team.path() + "/activity", "auditEvents").reversed().stream()
                .filter(event -> event.get("targetId").asString().equals(id))
                .filter(event -> event.get("action").asString().startsWith(actionPrefix))
                .toList();
    }

    static String idOf(JsonNode record) {
        return record.at("/metadata/id").asString();
    }

    private static JsonNode spec(String endpoint) {
        return Json.MAPPER.readTree(SPEC.formatted("{\"source\": \"literal\", \"value\": \"" + endpoint + "\"}"));
    }
}
