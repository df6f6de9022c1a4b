package dev.sepia.core.blueprint;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.binding.Delivery;
import dev.sepia.core.binding.Subject;
import dev.sepia.core.binding.Terms;
import dev.sepia.core.declaration.Declarations;
import dev.sepia.core.declaration.Profile;
import dev.sepia.core.installation.InstallationMode;
import dev.sepia.core.json.Json;
import dev.sepia.core.outbound.NameResolver;
import dev.sepia.core.outbound.OutboundGuard;
import dev.sepia.core.outbound.OutboundSettings;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class InterfaceBlueprintTest {
    private static final PrincipalId INSTALLER = PrincipalId.next();
    private static final String VALID = """
            {"key": "tools", "name": "research.tools",
             "spec": {"type": "mcp.server", "version": "2025-11-25", "document": {"transport": "streamable-http"},
                      "inputs": {"endpoint": {"source": "capsule_output", "outputName": "mcp_url"}},
                      "access": {"visibility": "workspace", "resourceUriInput": "endpoint"}},
             "bindings": [{"key": "installer", "subject": {"source": "installing_principal"},
                           "permissions": ["mcp.invoke", "mcp.invoke"], "delivery": {"type": "none"}}]}""";

    @Test
    void fixesTheInstallerOnceAndForAll() {
        InterfaceBlueprint accepted = accept(Json.MAPPER.readTree(VALID), InstallationMode.PRODUCTION);
        InterfaceBlueprint stored =
                Json.MAPPER.readValue(Json.MAPPER.writeValueAsString(accepted), InterfaceBlueprint.class);

        assertThat(accepted.bindings().getFirst().terms())
                .isEqualTo(new Terms(Subject.of(INSTALLER), List.of("mcp.invoke"), new Delivery("none", null, null)));
        assertThat(stored.accepted("b", declarations(InstallationMode.PRODUCTION), PrincipalId.next()))
                .isEqualTo(accepted);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                                  | key              | null                         | b.key is required
                                  | name             | "1st"                        | b.name must be a letter
                                  | spec             | null                         | b.spec is required
                                  | labels           | {"a": " "}                   | Each value of b.labels must be one line
            /spec                 | type             | "two words"                  | b.spec.type must not contain spaces
            /spec                 | document         | null                         | b.spec.document is required
            /spec                 | documentSchema   | {}                           | b.spec.documentSchema is not allowed
            /spec                 | type             | "interface.ui.surface"       |
            /spec/document        | transport        | "stdio"                      | b.spec.document.transport must be
            /spec/document        | apiKey           | "correct horse"              | b.spec.document.apiKey holds
            /spec/document        | note             | "a\\u0000"                   | b.spec.document contains a NUL
            /spec/access          | visibility       | null                         | b.spec.access.visibility is required
            /spec/access          | resourceUriInput | "other"                      | b.spec.access.resourceUriInput must name
            /spec/inputs/endpoint | capsuleId        | "cap_1"                      | must not have a capsuleId
            /spec/inputs/endpoint | pointer          | "urls/mcp"                   | b.spec.inputs.endpoint.pointer must be
            /spec/inputs/endpoint | pointer          | "/a~2"                       | b.spec.inputs.endpoint.pointer must be
            /spec/inputs/endpoint | pointer          | "/a~1b/0"                    |
            /spec/inputs/endpoint | value            | 1                            | Unrecognized property "value"
            /bindings/0           | subjectRef       | {"kind":"Role","id":"admin"} | b.bindings[0] must have exactly one of
            /bindings/0           | permissions      | []                           | b.bindings[0].permissions must list
            /bindings/0           | permissions      | ["a b"]                      | b.bindings[0].permissions[0] must be
            /bindings/0/subject   | source           | "anyone"                     | b.bindings[0].subject.source must be
            /bindings/0/delivery  | type             | "workload_token"             | b.bindings[0].delivery.type must be
            /bindings/0/delivery  | credentialRef    | "secret/x"                   | b.bindings[0].delivery takes no
            """)
    void namesTheFieldThatIsWrong(@Nullable String parent, String key, String value, @Nullable String message) {
        JsonNode blueprint = Json.MAPPER.readTree(VALID);
        ((ObjectNode) blueprint.at(requireNonNullElse(parent, ""))).set(key, Json.MAPPER.readTree(value));

        expect(blueprint, InstallationMode.PRODUCTION, message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PRODUCTION  | mcp.server             | HTTPS://App.Example.Test:443/mcp         |
            PRODUCTION  | mcp.server             | http://127.0.0.1:8000/mcp                | must start with https://
            DEVELOPMENT | mcp.server             | http://127.0.0.1:8000/mcp                |
            DEVELOPMENT | mcp.server             | http://app.example.test/mcp              | must start with https://
            PRODUCTION  | mcp.server             | https://app.example.test/mcp?a=b         | must have no query
            PRODUCTION  | mcp.server             | https://me@app.example.test/mcp          | must not carry a user name
            PRODUCTION  | interface.ui.surface   | https://app.example.test/?tab=1#top      |
            PRODUCTION  | interface.ui.surface   | https://app.example.test/?X-Amz-Signature=a | must not carry a user name
            PRODUCTION  | interface.ui.surface   | https://app.example.test/#/a?%73ig=a     | must not carry a user name
            PRODUCTION  | interface.ui.surface   | javascript:alert(1)                      | must be a URL
            PRODUCTION  | interface.file.handler | https://app.example.test/files/:id       |
            PRODUCTION  | interface.file.handler | https://app.example.test/files/:ids?:id  | must have a path segment :id
            """)
    void checksTheUrlOfAKnownProfile(InstallationMode mode, String type, String url, @Nullable String message) {
        ObjectNode blueprint = (ObjectNode) Json.MAPPER.readTree(VALID);
        ObjectNode spec = blueprint.withObject("/spec");
        spec.put("type", type)
                .put("version", Profile.ofType(type).orElseThrow().versions().getFirst());
        spec.withObject("/document")
                .put("launcher", true)
                .putArray("extensions")
                .add(".md");
        for (String input : List.of("endpoint", "url", "openUrl")) {
            spec.withObject("/inputs").putObject(input).put("source", "literal").put("value", url);
        }

        expect(blueprint, mode, message);
    }

    private static void expect(JsonNode blueprint, InstallationMode mode, @Nullable String refusal) {
        if (refusal == null) {
            assertThat(accept(blueprint, mode).key()).isEqualTo("tools");
        } else {
            assertThatThrownBy(() -> accept(blueprint, mode)).hasMessageContaining(refusal);
        }
    }

    private static InterfaceBlueprint accept(JsonNode json, InstallationMode mode) {
        return Json.MAPPER.treeToValue(json, InterfaceBlueprint.class).accepted("b", declarations(mode), INSTALLER);
    }

    private static Declarations declarations(InstallationMode mode) {
        return new Declarations(new OutboundGuard(OutboundSettings.allowing(), mode, List.of(), NameResolver.SYSTEM));
    }
}
