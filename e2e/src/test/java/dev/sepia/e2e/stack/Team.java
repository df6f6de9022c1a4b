package dev.sepia.e2e.stack;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** One member's view of a Workspace, with the requests that most stories make. Each waits until its Run needs a person or ends. */
public record Team(Api api, String workspaceId, String principalId, Api operator) {
    public static final String WAIT = "?wait=180";

    public static Team create(Api operator) {
        String handle = "team-" + UUID.randomUUID().toString().substring(0, 13);
        String workspace = operator.post("/workspaces", Map.of("handle", handle))
                .ok("workspace")
                .get("id")
                .asString();
        return new Team(
                operator,
                workspace,
                operator.get("/me").ok("principal").get("id").asString(),
                operator);
    }

    /** The Workspace's path in the API. */
    public String path() {
        return "/workspaces/" + workspaceId;
    }

    /** A new Principal with this role, and a token of full scope. */
    public Team join(String role) {
        String principal = operator.post("/principals", Map.of("name", role))
                .ok("principal")
                .get("id")
                .asString();
        operator.post(path() + "/members", Map.of("subject", principal, "role", role))
                .ok();
        String token = operator.post("/tokens", Map.of("principalId", principal, "name", "story", "scope", "admin"))
                .ok("secret")
                .asString();
        return new Team(operator.as(token), workspaceId, principal, operator);
    }

    /** A new admin with a token made in the console. Those of {@link #join} all count as the operator's, for confirming. */
    public Team joinInPerson() {
        Team admin = join("admin");
        return new Team(tokenFromConsole(Browser.signedInAs(admin)), workspaceId, admin.principalId(), operator);
    }

    public Api tokenFromConsole(Browser person) {
        return api.as(person.open(page("/settings/tokens"))
                .press("Create token", Map.of("name", "story", "scope", "ADMIN"))
                .ok()
                .html()
                .select(".copy code")
                .text());
    }

    public String handle() {
        return api.get(path()).ok("workspace").get("handle").asString();
    }

    /** The path of one of the Workspace's pages in the console. */
    public String page(String path) {
        return "/w/" + handle() + path;
    }

    /** The body of an install, with more of its fields, which replace those given here. */
    public static Map<String, Object> installBody(String name, Object url, Map<String, ?> more) {
        var body = new HashMap<String, Object>();
        body.put("source", Map.of("url", url.toString()));
        body.put("capsule", Map.of("name", name));
        body.putAll(more);
        return body;
    }

    public RunJson planInstall(String name, Object url) {
        return planInstall(name, url, Map.of());
    }

    public RunJson planInstall(String name, Object url, Map<String, ?> more) {
        JsonNode plan = api.post(path() + "/install-plans" + WAIT, installBody(name, url, more))
                .ok("installPlan");
        return run(plan.get("planRunId").asString());
    }

    /** Plans, approves and applies, and asserts that all of it worked. Returns the apply Run. */
    @CanIgnoreReturnValue
    public RunJson install(String name, Object url, Map<String, ?> more) {
        return apply(planInstall(name, url, more)).isComplete();
    }

    public RunJson plan(String capsuleId, Map<String, ?> body) {
        return post("/capsules/" + capsuleId + "/plan", body);
    }

    @CanIgnoreReturnValue
    public RunJson update(String capsuleId, Map<String, ?> body) {
        return apply(plan(capsuleId, body)).isComplete();
    }

    @CanIgnoreReturnValue
    public RunJson destroy(String capsuleId) {
        return apply(post("/capsules/" + capsuleId + "/destroy-plan", Map.of())).isComplete();
    }

    /** Approves and applies. The apply may fail. */
    public RunJson apply(RunJson plan) {
        return await(startApply(plan));
    }

    /** Approves and applies without waiting. */
    public RunJson startApply(RunJson plan) {
        api.post(plan.is("waiting_approval").path() + "/approve", Map.of("planDigest", plan.text("planDigest")))
                .ok();
        return new RunJson(api.post(plan.path() + "/apply").ok("run"));
    }

    public RunJson retry(RunJson run) {
        return post(run.path() + "/retry", Map.of());
    }

    /** Any POST that answers with a Run. */
    public RunJson post(String path, Object body) {
        return new RunJson(api.post(path + WAIT, body).ok("run"));
    }

    public RunJson run(String id) {
        return new RunJson(api.get("/runs/" + id).ok("run"));
    }

    public RunJson await(RunJson run) {
        return new RunJson(api.get(run.path() + WAIT).ok("run"));
    }

    public JsonNode capsule(String id) {
        return api.get("/capsules/" + id).ok("capsule");
    }

    /** The Capsule's non-sensitive Outputs. */
    public JsonNode outputs(String capsuleId) {
        return api.get("/capsules/" + capsuleId + "/outputs").ok("output").get("workspaceOutputs");
    }

    /** The Capsule's current state file. */
    public JsonNode state(String capsuleId) {
        return api.get("/state-versions/"
                        + capsule(capsuleId).get("currentStateVersionId").asString() + "/state")
                .ok();
    }

    public String log(RunJson run) {
        return api.list(run.path() + "/logs", "lines").stream()
                .map(line -> line.get("message").asString())
                .collect(Collectors.joining("\n"));
    }
}
