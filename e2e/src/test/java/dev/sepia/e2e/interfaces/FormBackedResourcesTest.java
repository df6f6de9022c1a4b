package dev.sepia.e2e.interfaces;

import static dev.sepia.e2e.interfaces.Declaring.path;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import dev.sepia.core.json.Json;
import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.CountingMcpServer;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.erdtman.jcs.JsonCanonicalizer;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An operator pins a Form, a host reports a Resource, and an admin grants the Interface that comes of it. */
class FormBackedResourcesTest {
    private static final String DEFINITION = """
            {"apiVersion": "forms.takoform.com/v1alpha1", "definitionVersion": "1.0.0",
             "title": "Search index", "status": "standard", "lifecycleCapabilities": ["create", "delete"],
             "desiredSchema": {"type": "object"}, "observedSchema": {"type": "object"},
             "outputSchema": {"type": "object", "properties": {"shards": {"type": "integer"}}},
             "interfaces": [
               {"name": "mcp.server", "version": "2025-11-25", "required": true, "document": {"transport": "streamable-http"},
                "inputs": [{"name": "endpoint", "source": "output", "pointer": "/urls/mcp"}]},
               {"name": "search.admin", "version": "1", "resourceUriInput": "uri",
                "inputs": [{"name": "uri", "source": "resource_uri"}, {"name": "shards", "source": "output", "pointer": "/shards"}]},
               {"name": "search.private", "version": "1", "inputs": [{"name": "peer", "source": "acme.peer"}]}]}""";
    private static final String FIRST = "https://first.example.test/mcp";

    private final Team team = DevStack.shared().newTeam();
    private final Api api = team.api();
    private final Declaring declaring = new Declaring(team);
    private final String kind = "Index" + team.workspaceId().substring(3);
    private final ObjectNode definition = ((ObjectNode) Json.MAPPER.readTree(DEFINITION)).put("kind", kind);

    @Test
    void aReportMakesInterfacesThatNobodyMayUseUntilAnAdminGrantsThem() {
        JsonNode form = register(definition).ok("form");
        Api host = host();

        JsonNode receipt = report(host, form, FIRST).ok();
        JsonNode tools = tools();
        assertThat(receipt.at("/skipped/0/name").asString()).isEqualTo("search.private");
        assertThat(tools.at("/metadata/ownerRef/id")).isEqualTo(receipt.at("/resource/id"));
        assertThat(tools.at("/metadata/materializedFrom/formSchemaDigest")).isEqualTo(form.at("/formRef/schemaDigest"));
        assertThat(tools.at("/status/provenance/endpoint/source").asString()).isEqualTo("resource_output");
        assertThat(api.list(path(tools) + "/bindings", "bindings")).isEmpty();
        assertThat(endpoints()).isEmpty();
        assertThat(ofType("search.admin")
                        .getFirst()
                        .at("/status/conditions/0/message")
                        .asString())
                .contains("shards", "has not reported");

        grant(tools);
        assertThat(endpoints()).containsExactly(FIRST);
        assertThat(report(host, form, FIRST).ok().at("/resource/generation").asInt())
                .isEqualTo(1);
        report(host, form, "https://second.example.test/mcp").ok();
        assertThat(endpoints()).containsExactly("https://second.example.test/mcp");
        assertThat(api.withHeader("If-Match", api.get(path(tools)).header("ETag"))
                        .delete(path(tools))
                        .refused(412))
                .contains("declares this Interface");

        host.put(
                        "/form-host/resources/docs",
                        Map.of("formRef", form.get("formRef"), "ready", false, "message", "Rebuilding."))
                .ok();
        assertThat(endpoints()).isEmpty();
        assertThat(tools().at("/status/conditions/0/message").asString()).contains("Rebuilding.");

        host.delete("/form-host/resources/docs").ok();
        assertThat(api.get(path(tools)).ok().at("/status/phase").asString()).isEqualTo("Retired");
        report(host, form, FIRST).ok();
        assertThat(endpoints()).isEmpty();
    }

    @Test
    void anInterfaceWrittenByHandFollowsAResourceOfItsOwnWorkspaceOnly() {
        JsonNode form = register(definition).ok("form");
        Api host = host();
        String resource = report(host, form, FIRST).ok().at("/resource/id").asString();
        String declaration = """
                {"workspaceId": "%s", "name": "urls", "ownerRef": {"kind": "Workspace", "id": "%1$s"},
                 "spec": {"type": "urls", "version": "1", "document": {}, "access": {"visibility": "workspace"},
                          "inputs": {"all": {"source": "resource_output", "resourceId": "%s", "outputName": "urls"}}}}""";

        JsonNode own = api.post("/interfaces", declaration.formatted(team.workspaceId(), resource))
                .ok();
        JsonNode foreign = api.post(
                        "/interfaces",
                        declaration.formatted(DevStack.shared().newTeam().workspaceId(), resource))
                .ok();
        host.delete("/form-host/resources/docs").ok();

        assertThat(own.at("/status/resolvedInputs/all/mcp").asString()).isEqualTo(FIRST);
        assertThat(foreign.at("/status/conditions/0/reason").asString()).isEqualTo("ResourceNotFound");
        assertThat(api.get(path(own)).ok().at("/status/phase").asString()).isEqualTo("NotReady");
    }

    @Test
    void aResourceProvesItsHostAndHasTokensUntilTheProofLapses() throws IOException, SQLException {
        definition.withObject("/interfaces/0").put("resourceUriInput", "endpoint");
        JsonNode form = register(definition).ok("form");
        try (var server = new CountingMcpServer()) {
            String resource = report(host(), form, server.endpoint())
                    .ok()
                    .at("/resource/id")
                    .asString();
            server.prove("sepia-ownership=" + resource);
            String tools = path(tools());
            declaring.grant(tools, "Role", "member", "mcp.invoke", "oauth2").ok();
            api.get(tools + "/ownership" + Team.WAIT).ok();
            assertThat(api.post(tools + "/token", Map.of("permission", "mcp.invoke"))
                            .ok("resource")
                            .asString())
                    .isEqualTo(server.endpoint());

            alter("update resource_claim set proved_until = now() where owner_id = ?", resource);
            assertThat(api.post(tools + "/token", Map.of("permission", "mcp.invoke"))
                            .status())
                    .isBetween(400, 499);
            assertThat(api.get(tools + "/explain").ok().at("/firstFailure/name").asString())
                    .isEqualTo("ownership");
        }
    }

    @Test
    void aNewVersionKeepsTheGrantsOfUnchangedDescriptorsOnly() {
        JsonNode first = register(definition).ok("form");
        Api host = host();
        report(host, first, FIRST).ok();
        grant(tools());

        definition.put("definitionVersion", "1.1.0").withObject("/interfaces/0").put("description", "Reworded.");
        report(host, register(definition).ok("form"), FIRST).ok();
        assertThat(endpoints()).containsExactly(FIRST);

        definition.put("definitionVersion", "2.0.0").withObject("/interfaces/0").put("version", "2026-07-28");
        report(host, register(definition).ok("form"), FIRST).ok();
        assertThat(tools().at("/spec/version").asString()).isEqualTo("2026-07-28");
        assertThat(endpoints()).isEmpty();
    }

    @Test
    void theDigestIsThatOfTheCanonicalFormHoweverTheFileIsLaidOut() {
        String canonical = """
                {"apiVersion":"forms.takoform.com/v1alpha1","definitionVersion":"1.0.0","desiredSchema":{"maximum":100},\
                "kind":"%s","lifecycleCapabilities":[],"observedSchema":true,"status":"standard","title":"é"}""".formatted(kind);
        String body = """
                {"schemaDigest": "SHA256:%s", "definition": {\r
                  "title": "\\u00e9", "status": "standard", "kind": "%s", "observedSchema": true, "lifecycleCapabilities": [],\r
                  "desiredSchema": {"maximum": 1.0e2}, "definitionVersion": "1.0.0", "apiVersion": "forms.takoform.com/v1alpha1"}}""".formatted(Hashing.sha256().hashString(canonical, UTF_8), kind);

        assertThat(team.join("owner").api().post("/forms", body).refused(403)).contains("operator");
        assertThat(api.post("/forms", body).status()).isEqualTo(201);
        assertThat(api.post("/forms", body).refused(409)).contains("new definitionVersion");
    }

    @Test
    void aDefinitionThatIsNotThePinnedOneOrFailsItsSchemaIsRefused() {
        Map<String, ?> altered = Map.of(
                "schemaDigest", digest(definition),
                "definition", definition.deepCopy().put("title", "Other"));
        assertThat(api.post("/forms", altered).refused(400)).contains("not schemaDigest");

        assertThat(refusalOf(form -> form.put("status", "beta").put("price", 3)))
                .contains("definition/status", "price");
        assertThat(refusalOf(form -> form.withObject("/outputSchema").put("type", "thing")))
                .contains("definition/outputSchema/type");
        assertThat(refusalOf(form -> form.withObject("/outputSchema").put("$ref", "other.json")))
                .contains("must start with #");
        assertThat(refusalOf(form -> form.withObject("/outputSchema").put("$ref", "#/nowhere")))
                .contains("cannot be used");
        assertThat(refusalOf(form -> form.withObject("/interfaces/0").remove("inputs")))
                .contains("inputs.endpoint is required");
        assertThat(refusalOf(form -> form.withObject("/interfaces/2").put("required", true)))
                .contains("each input's source");
        assertThat(refusalOf(form -> form.withObject("/interfaces/1/documentSchema")
                        .putArray("required")
                        .add("path")))
                .contains("interfaces[1].document", "path");
    }

    @Test
    void anUnverifiedAlteredOrRevokedFormFailsClosed() throws SQLException {
        JsonNode form = register(definition).ok("form");
        Api host = host();
        report(host, form, FIRST).ok();
        grant(tools());

        JsonNode claimed = form.deepCopy();
        claimed.withObject("/formRef").put("schemaDigest", "0".repeat(64));
        assertThat(report(host, claimed, FIRST).refused(409)).contains("implements another definition");
        claimed.withObject("/formRef").put("definitionVersion", "9.0.0");
        assertThat(report(host, claimed, FIRST).refused(409)).contains("not registered");

        alter("update form set definition = replace(definition, '/urls/', '/') where kind = ?", kind);
        assertThat(report(host, form, FIRST).refused(409)).contains("no longer has its pinned digest");

        api.delete("/forms/" + form.get("id").asString()).ok();
        assertThat(endpoints()).isEmpty();
        assertThat(tools().at("/status/conditions/0/message").asString()).contains("revoked its Form");
        assertThat(report(host, form, FIRST).refused(409)).contains("revoked");

        report(host, register(definition).ok("form"), FIRST).ok();
        assertThat(endpoints()).containsExactly(FIRST);
    }

    @Test
    void aReportWithASecretOrWithoutARequiredInterfaceChangesNothing() {
        JsonNode form = register(definition).ok("form");
        Api host = host();
        JsonNode resource = report(host, form, FIRST).ok("resource");

        assertThat(report(host, form, Map.of("shards", "two")).refused(400)).contains("outputs/shards");
        assertThat(report(host, form, Map.of("password", "hunter22")).refused(400))
                .contains("outputs.password")
                .doesNotContain("hunter22");
        assertThat(report(host, form, Map.of("shards", 2)).refused(409))
                .contains("requires the Interface mcp.server", "urls");

        assertThat(api.list(team.path() + "/resources", "resources"))
                .singleElement()
                .satisfies(listed -> assertThat(listed.get("outputs")).isEqualTo(resource.get("outputs")));
        assertThat(tools().at("/status/resolvedRevision").asInt()).isEqualTo(1);
    }

    @Test
    void aHostsTokenReportsOneKindAndDoesNothingElse() {
        JsonNode form = register(definition).ok("form");
        JsonNode other = register(definition.put("kind", kind + "Other")).ok("form");
        Api host = host();

        assertThat(report(host, other, FIRST).refused(403)).contains(kind);
        host.get("/interfaces?workspaceId=" + team.workspaceId()).refused(401);
        report(api, form, FIRST).refused(401);
        report(api.as(""), form, FIRST).refused(401);
        team.join("member")
                .api()
                .post(team.path() + "/form-host-tokens", Map.of("kind", kind, "name", "mine"))
                .refused(403);

        JsonNode token = api.list(team.path() + "/form-host-tokens", "tokens").getFirst();
        assertThat(token.has("hash")).isFalse();
        api.delete(team.path() + "/form-host-tokens/" + token.get("id").asString())
                .ok();
        report(host, form, FIRST).refused(401);
    }

    private static void alter(String statement, String key) throws SQLException {
        try (Connection ledger = DevStack.shared().database();
                var update = ledger.prepareStatement(statement)) {
            update.setString(1, key);
            assertThat(update.executeUpdate()).isEqualTo(1);
        }
    }

    private String refusalOf(Consumer<ObjectNode> mistake) {
        ObjectNode mistaken = definition.deepCopy();
        mistake.accept(mistaken);
        return register(mistaken).refused(400);
    }

    private Reply register(JsonNode form) {
        return api.post("/forms", Map.of("definition", form, "schemaDigest", digest(form)));
    }

    private static String digest(JsonNode form) {
        try {
            return "sha256:" + Hashing.sha256().hashBytes(new JsonCanonicalizer(form.toString()).getEncodedUTF8());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private Api host() {
        return api.as(api.post(team.path() + "/form-host-tokens", Map.of("kind", kind, "name", "host"))
                .ok("secret")
                .asString());
    }

    private static Reply report(Api host, JsonNode form, String endpoint) {
        return report(host, form, Map.of("urls", Map.of("mcp", endpoint)));
    }

    private static Reply report(Api host, JsonNode form, Map<String, ?> outputs) {
        return host.put(
                "/form-host/resources/docs",
                Map.of(
                        "formRef",
                        form.get("formRef"),
                        "ready",
                        true,
                        "outputs",
                        outputs,
                        "resourceUri",
                        "https://docs.example.test/"));
    }

    private void grant(JsonNode target) {
        declaring.grantToAll(path(target), "mcp.invoke");
    }

    private JsonNode tools() {
        return ofType("mcp.server").getFirst();
    }

    private List<JsonNode> ofType(String type) {
        return declaring.list("&type=" + type);
    }

    private List<String> endpoints() {
        return declaring.list("&permission=mcp.invoke").stream()
                .map(usable -> usable.at("/status/resolvedInputs/endpoint").asString())
                .toList();
    }
}
