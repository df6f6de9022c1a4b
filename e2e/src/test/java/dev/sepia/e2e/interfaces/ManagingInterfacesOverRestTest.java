package dev.sepia.e2e.interfaces;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.core.json.Json;
import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.Team;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ManagingInterfacesOverRestTest {
    private final Team team = DevStack.shared().newTeam();
    private final Api api = team.api();
    private final String list = "/interfaces?workspaceId=" + team.workspaceId();

    @Test
    void aWriteNeedsTheCurrentEntityTagAndRetiringIsFinal() {
        String path = create(body("notes"));
        assertThat(api.get(path).header("ETag")).isEqualTo("\"if-1-1\"");
        Map<String, ?> rename = Map.of("name", "memos", "labels", Map.of("team", "docs"));

        api.patch(path, rename).refused(412);
        api.withHeader("If-Match", "*").patch(path, rename).refused(412);
        current(path).patch(path, Map.of()).refused(400);
        current(path).patch(path, Map.of("name", "not a name")).refused(400);
        assertThat(current(path).patch(path, rename).header("ETag")).isEqualTo("\"if-2-1\"");
        api.withHeader("If-Match", "\"if-1-1\"").delete(path).refused(412);

        assertThat(current(path).delete(path).header("ETag")).isEqualTo("\"if-3-2\"");
        assertThat(current(path).delete(path).header("ETag")).isEqualTo("\"if-3-2\"");
        current(path).patch(path, rename).refused(412);
        grant(path, "Role", "viewer", "none").refused(412);
        assertThat(names(api, list)).isEmpty();
        assertThat(names(api, list + "&includeRetired=true")).containsExactly("memos");
        create(body("memos"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                           | colour      | "red"                          | 400 | colour is not a known field
                           | workspaceId | null                           | 400 | workspaceId is required
                           | ownerRef    | null                           | 400 | ownerRef is required
                           | ownerRef    | {"kind":"Capsule","id":"cap_1"} | 412 | ownerRef must name
            /ownerRef      | id          | "ws_1"                         | 400 | ownerRef.id must equal workspaceId
            /spec/access   | visibility  | "secret"                       | 400 | spec.access.visibility must be one of
            /spec/document | password    | "hunter2"                      | 400 | spec.document.password holds
            /spec/inputs   | a           | {"source":"capsule_output","outputName":"a"} | 400 | spec.inputs.a.capsuleId is required
            /spec/inputs   | a           | {"source":"environment"}       | 400 | spec.inputs.a
            /spec/inputs   | a           | {"value":1}                    | 400 | spec.inputs.a
            /spec/inputs   | a           | null                           | 400 | spec.inputs.a is required
            """)
    void aBadFieldIsRefusedByName(@Nullable String parent, String key, String value, int status, String message) {
        ObjectNode body = body("notes");
        body.withObject(requireNonNullElse(parent, "")).set(key, Json.MAPPER.readTree(value));

        assertThat(api.post("/interfaces", body).refused(status)).contains(message);
    }

    @Test
    void aDocumentMayBeLargeAndDeepUpToItsLimits() {
        assertThat(withDocument("large", "\"" + "a".repeat(65_000) + "\"").status())
                .isEqualTo(201);
        assertThat(withDocument("larger", "\"" + "a".repeat(66_000) + "\"").refused(400))
                .contains("64 KiB");
        assertThat(withDocument("deep", "[".repeat(32) + "]".repeat(32)).status())
                .isEqualTo(201);
        assertThat(withDocument("deeper", "[".repeat(33) + "]".repeat(33)).refused(400))
                .contains("32 levels");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /spec/access | resourceUriInput | "size"                                        | InvalidResourceUri
            /spec/inputs | a                | {"source":"resource_output","resourceId":"r"} | ResourceNotFound
            /spec        | type             | "mcp.server"                                  | UnsupportedVersion
            """)
    void whatSepiaCannotHonourAdmitsNobody(String parent, String key, String value, String reason) {
        ObjectNode body = body("notes");
        body.withObject(parent).set(key, Json.MAPPER.readTree(value));
        String path = create(body);

        assertThat(api.get(path).ok().at("/status/conditions/0/reason").asString())
                .isEqualTo(reason);
        assertThat(grant(path, "Role", "viewer", "none")
                        .ok()
                        .at("/status/phase")
                        .asString())
                .isEqualTo("NotReady");
    }

    @Test
    void aRepeatedCreationIsAConflictUnlessItHasTheSameKey() {
        Api keyed = api.withHeader("Idempotency-Key", "one");
        Reply first = keyed.post("/interfaces", body("notes"));
        Reply replay = keyed.post("/interfaces", body("notes"));

        assertThat(List.of(first.status(), replay.status())).containsExactly(201, 200);
        assertThat(replay.json()).isEqualTo(first.json());
        api.post("/interfaces", body("notes")).refused(409);
    }

    @Test
    void theRuntimeViewShowsOnlyWhatTheCallerMayUse() {
        Team viewer = team.join("viewer");
        String own = create(body("own", "private"));
        String shared = create(body("shared"));
        String unbound = create(body("unbound"));
        String binding = own + "/bindings/"
                + grant(own, "Principal", viewer.principalId(), "none")
                        .ok()
                        .at("/metadata/id")
                        .asString();
        grant(own, "Principal", viewer.principalId(), "none").refused(409);
        grant(shared, "Role", "Viewer", "none").ok();
        grant(unbound, "Role", "member", "none").ok();

        String usable = list + "&permission=notes.read&limit=1";
        assertThat(names(viewer.api(), usable)).containsExactly("own", "shared");
        assertThat(names(viewer.api(), list + "&limit=1")).containsExactly("shared", "unbound");
        assertThat(viewer.api()
                        .get(shared + "/bindings?permission=notes.read")
                        .ok()
                        .at("/bindings/0/spec/subjectRef/id")
                        .asString())
                .isEqualTo(viewer.principalId());
        assertThat(viewer.api().get(binding + "?permission=notes.read").text())
                .contains("\"Ready\"")
                .doesNotContain("null");
        viewer.api().get(unbound + "?permission=notes.read").refused(404);
        viewer.api().get(own).refused(404);

        assertThat(api.delete(binding).ok()).isEqualTo(api.delete(binding).ok());
        assertThat(names(viewer.api(), usable)).containsExactly("shared");
        viewer.api().get(own + "?permission=notes.read").refused(404);
    }

    @Test
    void onlyAdminsWriteAndStrangersSeeOnlyPublicDeclarations() {
        String inside = create(body("inside"));
        String open = create(body("open", "public"));
        Api member = team.join("member").api();
        Api stranger = DevStack.shared().newTeam().join("owner").api();

        member.post("/interfaces", body("mine")).refused(403);
        member.withHeader("If-Match", "\"if-1-1\"").delete(inside).refused(403);
        member.post(inside + "/bindings", terms("Role", "member", "none")).refused(403);
        stranger.get(list).refused(404);
        stranger.get(inside).refused(404);
        assertThat(stranger.get(open).ok("status").has("resolvedInputs")).isFalse();
        stranger.get(open + "/bindings").refused(404);
        stranger.get(open + "/explain?permission=notes.read").refused(404);
        stranger.post(open + "/bindings", terms("Role", "viewer", "none")).refused(404);
    }

    @Test
    void explainSaysWhyABindingIsOfNoUse() {
        String path = create(body("notes"));
        grant(path, "Role", "viewer", "workload_token").refused(400);
        grant(path, "Principal", team.principalId(), "oauth2").ok();

        JsonNode explanation = api.get(path + "/explain?permission=notes.read").ok();

        assertThat(explanation.get("allowed").asBoolean()).isFalse();
        assertThat(explanation
                        .get("checks")
                        .valueStream()
                        .filter(check -> !check.get("ok").asBoolean()))
                .singleElement()
                .asString()
                .contains("Set spec.access.resourceUriInput");
    }

    @Test
    void reportedConditionsMergeByTypeAndLeaveTheRevisionAlone() {
        String path = create(body("notes"));
        report(path, "Healthy", "true").ok();
        report(path, "ready", "false").refused(400);

        Reply reported = report(path, "healthy", "false");

        assertThat(reported.header("ETag")).isEqualTo("\"if-1-1\"");
        assertThat(reported.ok()
                        .at("/status/conditions")
                        .valueStream()
                        .map(condition -> condition.get("status").asString()))
                .containsExactly("true", "false");
    }

    private ObjectNode body(String name) {
        return body(name, "workspace");
    }

    private ObjectNode body(String name, String visibility) {
        return (ObjectNode) Json.MAPPER.readTree("""
                {"workspaceId": "%s", "name": "%s", "ownerRef": {"kind": "Workspace", "id": "%1$s"},
                 "spec": {"type": "example.notes", "version": "1", "document": {"maxTokens": 100},
                          "inputs": {"size": {"source": "literal", "value": 3}}, "access": {"visibility": "%3$s"}}}""".formatted(team.workspaceId(), name, visibility));
    }

    private Reply withDocument(String name, String document) {
        ObjectNode body = body(name);
        body.withObject("/spec").set("document", Json.MAPPER.readTree(document));
        return api.post("/interfaces", body);
    }

    private String create(ObjectNode body) {
        return "/interfaces/"
                + api.post("/interfaces", body).ok().at("/metadata/id").asString();
    }

    private Api current(String path) {
        return api.withHeader("If-Match", api.get(path).header("ETag"));
    }

    private Reply grant(String path, String kind, String subject, String delivery) {
        return api.post(path + "/bindings", terms(kind, subject, delivery));
    }

    private Reply report(String path, String type, String status) {
        return api.post(path + "/status", Map.of("conditions", List.of(Map.of("type", type, "status", status))));
    }

    private static Map<String, ?> terms(String kind, String subject, String delivery) {
        return Map.of(
                "subjectRef", Map.of("kind", kind, "id", subject),
                "permissions", List.of("notes.read"),
                "delivery", Map.of("type", delivery));
    }

    private static List<String> names(Api caller, String query) {
        return caller.list(query, "interfaces").stream()
                .map(shown -> shown.at("/metadata/name").asString())
                .toList();
    }
}
