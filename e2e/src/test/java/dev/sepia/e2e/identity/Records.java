package dev.sepia.e2e.identity;

import static java.util.Objects.requireNonNull;

import dev.sepia.core.json.Json;
import dev.sepia.e2e.ownership.Protected;
import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.CountingMcpServer;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.OAuthApp;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Team;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** One real record of each kind in a Workspace, by the name that routes.txt gives it. Each is made when first needed. */
public final class Records {
    private static final Pattern NAME = Pattern.compile("\\{([a-z-]+)}");

    private final Team team;
    private final Map<String, Supplier<String>> makers = new HashMap<>();
    private final Map<String, String> made = new HashMap<>();

    public Records(Team team, Browser owner, CountingMcpServer server) {
        this.team = team;
        makers.put("workspace", team::workspaceId);
        makers.put("handle", () -> team.handle());
        makers.put("gateway", () -> "mcp" + team.path());
        makers.put("issuer-key", () -> "0".repeat(32));
        defineAccounts(owner);
        defineCapsules();
        defineInterfaces(server);
        defineForms();
    }

    /** The text with an id in place of each name in braces. */
    public String fill(String text) {
        return NAME.matcher(text).replaceAll(name -> Matcher.quoteReplacement(get(name.group(1))));
    }

    boolean has(String name) {
        return makers.containsKey(name);
    }

    /** Has the last record of this path made anew, as a request has deleted it. */
    void replaceLastOf(String path) {
        NAME.matcher(path).results().reduce((_, last) -> last).ifPresent(last -> made.remove(last.group(1)));
    }

    Api formHost() {
        return team.api().as(create("/workspaces/{workspace}/form-host-tokens", hostToken(), "/secret"));
    }

    private void defineAccounts(Browser owner) {
        makers.put("member", () -> team.join("viewer").principalId());
        makers.put("co-owner", () -> team.join("owner").principalId());
        makers.put("token", () -> create("/tokens", "{'principalId': '{member}', 'name': 'spare'}", "/token/id"));
        makers.put(
                "invitation",
                () -> create(
                        "/workspaces/{workspace}/invitations",
                        "{'email': 'ada@example.test', 'role': 'viewer'}",
                        "/invitation/id"));
        makers.put("client", () -> OAuthApp.registered(team.operator()).clientId());
        makers.put("grant", () -> {
            OAuthApp.registered(team.operator()).signIn(owner, Map.of("scope", "openid"));
            String form = owner.open("/account")
                    .html()
                    .select("form[action*=/grants/]")
                    .last()
                    .attr("action");
            return form.replaceAll(".*/grants/|/revoke", "");
        });
    }

    private void defineCapsules() {
        String repository = Modules.of(Modules.GREETER).url().toString();
        RunJson applied = team.install("greeter", repository, Map.of());
        JsonNode capsule = team.capsule(applied.capsuleId());
        String destroyed = team.install("destroyed", repository, Map.of()).capsuleId();
        String stateVersion =
                team.capsule(destroyed).get("currentStateVersionId").asString();
        team.destroy(destroyed);
        makers.put("repository", () -> repository);
        makers.put("capsule", applied::capsuleId);
        makers.put("destroyed", () -> destroyed);
        makers.put("state-version", () -> stateVersion);
        makers.put("run", applied::id);
        makers.put("plan", () -> applied.text("planRunId"));
        makers.put("source", () -> capsule.get("sourceId").asString());
        makers.put("config", () -> capsule.get("installConfigId").asString());
        makers.put(
                "inspection",
                () -> create(
                        "/workspaces/{workspace}/inspections",
                        "{'source': {'url': '{repository}'}}",
                        "/inspection/id"));
        makers.put(
                "consumer",
                () -> create(
                        "/workspaces/{workspace}/capsules",
                        "{'source': {'url': '{repository}'}, 'capsule': {'name': 'consumer'}}",
                        "/capsule/id"));
        makers.put(
                "dependency",
                () -> create(
                        "/capsules/{consumer}/dependencies",
                        "{'producerCapsuleId': '{capsule}', 'mode': 'remote_state'}",
                        "/dependency/id"));
        makers.put(
                "credential",
                () -> create(
                        "/connections",
                        "{'workspaceId': '{workspace}', 'provider': 'example/cloud', 'values': {'CLOUD_KEY': 'a-long-enough-value'}}",
                        "/connection/id"));
    }

    private void defineInterfaces(CountingMcpServer server) {
        server.prove(Protected.proofOf(team));
        Protected counter = Protected.declare(team, "counter", server.endpoint());
        counter.grant("Role", "viewer");
        counter.awaitReady();
        team.api()
                .put(
                        team.path() + "/call-policy",
                        json("{'rules': [{'name': 'ask', 'when': 'true', 'result': 'confirm'}]}"))
                .ok();
        team.tokenFromConsole(Browser.signedInAs(team.join("viewer")))
                .post(
                        "/mcp" + counter.path(),
                        json("{'jsonrpc': '2.0', 'id': 1, 'method': 'tools/call', 'params': {'name': 'count'}}"))
                .ok();
        makers.put("interface", counter::id);
        makers.put("endpoint", server::endpoint);
        makers.put(
                "connection",
                () -> create(
                        "/workspaces/{workspace}/mcp-connections",
                        "{'name': 'c%s', 'role': 'viewer', 'url': '{endpoint}', 'authentication': 'none'}"
                                .formatted(UUID.randomUUID().toString().substring(0, 8)),
                        "/mcpConnection/id"));
        makers.put(
                "binding",
                () -> counter.grant("Principal", team.join("viewer").principalId())
                        .replaceAll(".*/", ""));
        makers.put("call", () -> first("/calls", "calls"));
        makers.put("confirmation", () -> first("/confirmations", "confirmations"));
        makers.put("tool-review", () -> first("/tool-reviews", "toolReviews"));
        makers.put("policy", () -> {
            team.api()
                    .put(team.path() + "/interface-policies/open", Map.of("expression", "true"))
                    .ok();
            return "open";
        });
    }

    private void defineForms() {
        makers.put("form", () -> {
            JsonNode definition = Json.MAPPER.readTree(
                    """
                    {"apiVersion": "forms.takoform.com/v1alpha1", "kind": "Index%s", "definitionVersion": "1.0.0",
                     "title": "Index", "status": "standard", "lifecycleCapabilities": ["create", "delete"],
                     "desiredSchema": {"type": "object"}, "observedSchema": {"type": "object"}}""".formatted(UUID.randomUUID().toString().substring(0, 8)));
            return team.api()
                    .post("/forms", Map.of("definition", definition, "schemaDigest", Json.digest(definition)))
                    .ok("form")
                    .get("id")
                    .asString();
        });
        makers.put(
                "form-kind",
                () -> team.api()
                        .get(fill("/forms/{form}"))
                        .ok()
                        .at("/form/formRef/kind")
                        .asString());
        makers.put(
                "form-ref",
                () -> team.api()
                        .get(fill("/forms/{form}"))
                        .ok("form")
                        .get("formRef")
                        .toString());
        makers.put("resource", () -> "docs");
        makers.put("host-token", () -> create("/workspaces/{workspace}/form-host-tokens", hostToken(), "/token/id"));
    }

    private static String hostToken() {
        return "{'kind': '{form-kind}', 'name': 'host'}";
    }

    private String get(String name) {
        if (!made.containsKey(name)) {
            made.put(
                    name,
                    requireNonNull(makers.get(name), "Records has no " + name).get());
        }
        return made.get(name);
    }

    private String create(String path, String body, String pointer) {
        return team.api()
                .post(fill(path), json(fill(body)))
                .ok()
                .requiredAt(pointer)
                .asString();
    }

    private String first(String list, String envelope) {
        return team.api()
                .list(team.path() + list, envelope)
                .getFirst()
                .get("id")
                .asString();
    }

    private static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }
}
