package dev.sepia.core.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.core.declaration.Declarations;
import dev.sepia.core.installation.InstallationMode;
import dev.sepia.core.json.Json;
import dev.sepia.core.outbound.NameResolver;
import dev.sepia.core.outbound.OutboundGuard;
import dev.sepia.core.outbound.OutboundSettings;
import dev.sepia.core.source.ModulePath;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

class ManifestFileTest {
    private static final Declarations DECLARATIONS = new Declarations(new OutboundGuard(
            OutboundSettings.allowing(), InstallationMode.PRODUCTION, List.of(), NameResolver.SYSTEM));
    private static final String MODULE = "$.install.modules[\".\"]";
    private static final String EVERYTHING = """
            {"apiVersion": "takosumi.com/v2.3", "kind": "Repository", "install": {"defaultModule": ".", "modules": {".": {
              "inputs": [
                {"name": "app", "source": {"kind": "capsule_name"}, "role": "service_name", "label": {"ja": "名前", "en": "Name"}},
                {"name": "smtp", "source": {"kind": "user"}, "secret": true, "required": true, "type": "string",
                 "label": {"ja": "メール", "en": "Basic settings"}, "helper": {"ja": "任意", "en": "Optional"}, "placeholder": "host"}],
              "features": [{"id": "mail", "optional": true, "label": {"ja": "メール", "en": "Mail"}, "inputs": ["smtp"]}],
              "requires": [
                {"kind": "http.endpoint", "deliver": {"variables": {"url": "url"}}},
                {"kind": "identity.oidc", "callbackPath": "/auth/callback", "scopes": ["openid"],
                 "deliver": {"variables": {"clientId": "client"}}},
                {"kind": "secret.generated", "bytes": 16, "encoding": "hex", "deliver": {"variables": {"value": "seed"}}},
                {"kind": "interface.consume", "key": "ai", "interface": {"type": "takosumi.ai.gateway", "version": "1"},
                 "permissions": ["ai.chat"], "delivery": {"type": "oauth2"}}],
              "interfaces": [{"key": "tools", "name": "app.tools",
                "spec": {"type": "mcp.server", "version": "2025-11-25", "document": {"transport": "streamable-http", "maxTokens": 5},
                  "inputs": {"endpoint": {"source": "output", "outputName": "mcp_url", "outputType": "url"},
                             "tier": {"source": "literal", "value": 2}},
                  "access": {"visibility": "workspace", "resourceUriInput": "endpoint"}},
                "bindingRequests": [{"key": "me", "subject": {"source": "installing_principal"},
                  "permissions": ["mcp.invoke"], "delivery": {"type": "oauth2"}}]}],
              "sourceBuild": {"commands": [{"argv": ["npm", "ci"], "workingDirectory": "web"}], "outputs": ["web/dist"]}
            }}}}
            """;
    private static final String SHOWN = """
            {"root_module": {"outputs": {"mcp_url": {}}, "variables": {
              "app": {"required": true}, "smtp": {"type": "string", "required": true}, "url": {"type": "string", "default": ""},
              "client": {"type": "string", "required": true}, "seed": {"type": "string", "required": true}}}}
            """;

    @TempDir
    Path repository;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /inputs/0/name | "9lives" | .inputs[0].name must be up to 128 letters
            /inputs/0/name | "app\\n" | .inputs[0].name must be up to 128 letters
            /inputs/1/role | "service_name" | .inputs[1].role is the same as an earlier
            /inputs/0/lable | {} | .inputs[0].lable is not a field. The fields here are name, source, label
            /inputs/0/label/ja | | .inputs[0].label.ja is required
            /inputs/0/label/en | " " | .inputs[0].label.en must be some text that is not blank
            /inputs/0/secret | true | .inputs[0].secret may be true only
            /inputs/1/required | "true" | .inputs[1].required must be a JSON boolean
            /inputs/1/placeholder | "postgres://me:hunter22@db" | .inputs[1].placeholder holds a URL with a password
            /features/0/inputs | ["app"] | .features[0].inputs[0] must name one of the inputs
            /requires/0/kind | "database" | .requires[0].kind must be http.endpoint or identity.oidc or
            /requires/0/deliver/variables/host | "x" | .requires[0].deliver.variables.host is not allowed: a key here must be url or
            /requires/0/deliver | {"bindings": {"url": "URL"}} | .requires[0].deliver.bindings is not supported
            /requires/1/callbackPath | "//elsewhere.test/cb" | .requires[1].callbackPath must be a path such as
            /requires/1/callbackPath | "/a/../b" | .requires[1].callbackPath must be a path such as
            /requires/1/scopes | ["openid", "admin"] | .requires[1].scopes must include openid, and only
            /requires/2/bytes | 8 | .requires[2].bytes must be from 16 to 64
            /requires/2/deliver/variables/value | "url" | .requires[2].deliver.variables.value names a variable that receives another
            /requires/3/delivery/type | "workload_token" | .requires[3].delivery.type must be none or oauth2
            /requires/3/interface | {"type": "interface.ui.surface", "version": "1"} | .requires[3].delivery.type must be none for interface.ui.surface
            /requires/3/interface/type | "mcp.server" | .requires[3].interface.version must be 2025-11-25 or 2026-07-28
            /interfaces/0/spec/version | "2024-11-05" | .interfaces[0].spec.version must be 2025-11-25 or 2026-07-28
            /interfaces/0/spec/document/transport | "stdio" | .interfaces[0].spec.document.transport must be "streamable-http"
            /interfaces/0/spec/document/password | "hunter22" | .interfaces[0].spec.document.password holds a value under
            /interfaces/0/spec/inputs/endpoint | | .interfaces[0].spec.access.resourceUriInput must name one of the inputs
            /interfaces/0/spec/inputs/endpoint/capsuleId | "cap_1" | .interfaces[0].spec.inputs.endpoint.capsuleId is not a field
            /interfaces/0/spec/access/visibility | "public" | .interfaces[0].spec.access.visibility must be workspace
            /interfaces/0/spec/access/policyRef | "open" | .interfaces[0].spec.access.policyRef is not a field
            /interfaces/0/spec/access/resourceUriInput | | .interfaces[0].spec.access.resourceUriInput is required for the delivery
            /interfaces/0/bindingRequests/0/subjectRef | {"kind": "Role", "id": "viewer"} | .interfaces[0].bindingRequests[0].subjectRef is not a field
            /interfaces/0/bindingRequests/0/delivery/type | "header" | .interfaces[0].bindingRequests[0].delivery.type must be none or oauth2
            /sourceBuild/outputs | ["../x"] | .sourceBuild.outputs[0] must be a dot, or a path
            /sourceBuild/outputs | ["/etc"] | .sourceBuild.outputs[0] must be a dot, or a path
            /sourceBuild/outputs | ["."] | .sourceBuild.outputs[0] must name a file or folder
            /sourceBuild/commands/0/env | {} | .sourceBuild.commands[0].env is not a field
            """)
    void aMistakeIsReportedAtItsPathWithoutItsValue(String pointer, @Nullable String value, String expected)
            throws IOException {
        JsonNode document = Json.MAPPER.readTree(EVERYTHING);
        JsonPointer place = JsonPointer.compile("/install/modules/." + pointer);
        var parent = (ObjectNode) document.at(place.head());
        if (value == null) {
            parent.remove(place.last().getMatchingProperty());
        } else {
            parent.set(place.last().getMatchingProperty(), Json.MAPPER.readTree(value));
        }

        assertThat(problems(document.toString()))
                .singleElement()
                .asString()
                .startsWith(MODULE + expected)
                .doesNotContain("hunter22");
    }

    @Test
    void everyMistakeIsReportedAtOnce() throws IOException {
        String text = EVERYTHING
                .replace("\"Repository\"", "\"App\"")
                .replace("\"hex\"", "\"HEX\"")
                .replace("\"npm\"", "7");

        assertThat(problems(text))
                .containsExactlyInAnyOrder(
                        "$.kind must be Repository.",
                        MODULE + ".requires[2].encoding must be hex or base64url.",
                        MODULE + ".sourceBuild.commands[0].argv[0] must be a JSON string.");
    }

    @ParameterizedTest
    @CsvSource({"v2.3, 0", "v2.2, 1", "v2.1, 2", "v2, 3", "v1, 4"})
    void aFieldOfALaterVersionNamesThatVersion(String version, int laterFields) throws IOException {
        assertThat(problems(EVERYTHING.replace("v2.3", version)))
                .hasSize(laterFields)
                .allMatch(problem -> problem.contains("needs the apiVersion takosumi.com/v2"));
    }

    @Test
    void anUnknownVersionIsTheOnlyProblem() throws IOException {
        assertThat(problems(EVERYTHING.replace("v2.3", "v3").replace("\"features\"", "\"novelties\"")))
                .singleElement()
                .asString()
                .startsWith("$.apiVersion must be takosumi.com/v1 or ");
    }

    @Test
    void aFileAsEditorsSaveItMeansTheSame() throws IOException {
        Manifest clean = read(EVERYTHING.getBytes(UTF_8)).requireValid();

        for (String saved : List.of(
                "\uFEFF" + EVERYTHING,
                EVERYTHING.replace("\n", "\r\n"),
                "\n\t" + EVERYTHING.strip(),
                EVERYTHING.replace("名", "\\u540d").replace("takosumi.com/", "takosumi.com\\/"),
                EVERYTHING.replace("\"bytes\": 16", "\"bytes\": 16.0"))) {
            assertThat(read(saved.getBytes(UTF_8)).requireValid()).isEqualTo(clean);
        }
    }

    @Test
    void aFileThatCannotBeReadSaysWhy() throws IOException {
        assertThat(ManifestFile.read(repository, DECLARATIONS)).isEmpty();
        assertThat(read(EVERYTHING.getBytes(StandardCharsets.UTF_16)).problems().toString())
                .contains("not UTF-8");
        assertThat(problems("")).containsExactly("$ must be a JSON object.");
        assertThat(problems("{\"kind\": 1,\n\"kind\": 2}").toString()).contains("repeats a key at line 2");
        assertThat(problems(EVERYTHING + EVERYTHING).toString()).contains("not valid JSON");
        assertThat(problems("[".repeat(50_000)).toString()).contains("not valid JSON");
        assertThat(problems(EVERYTHING + " ".repeat(128 << 10))).containsExactly("$ is larger than 128 KiB.");
        assertThat(problems(EVERYTHING.replace("web/dist", "a/".repeat(50_000) + "b"))
                        .toString())
                .contains("at most 1024");

        Path file = repository.resolve(Manifest.FILE);
        Files.createSymbolicLink(file, Files.move(file, repository.resolve("elsewhere.json")));
        assertThat(ManifestFile.read(repository, DECLARATIONS)
                        .orElseThrow()
                        .problems()
                        .toString())
                .contains("regular file");
    }

    @Test
    void whateverStandsInAnyPlaceGivesProblemsOrAManifestThatCanBeCompared() throws IOException {
        JsonNode values = Json.MAPPER.readTree(
                "[null, true, -1, 1e99, \"\", \"x\", \".\", \"a b\", \"\\u0000\", [], [null], {}, {\"\": 1}]");
        List<JsonPointer> places = new ArrayList<>();
        collect(Json.MAPPER.readTree(EVERYTHING), JsonPointer.empty(), places);
        Random random = new Random(5);
        int valid = 0;
        for (JsonPointer place : places) {
            for (int round = 0; round < 4; round++) {
                JsonNode document = Json.MAPPER.readTree(EVERYTHING);
                JsonNode value = values.get(random.nextInt(values.size()));
                if (document.at(place.head()) instanceof ArrayNode list) {
                    list.set(place.last().getMatchingIndex(), value);
                } else {
                    ((ObjectNode) document.at(place.head())).set(place.last().getMatchingProperty(), value);
                }
                ManifestFile file = read(document.toString().getBytes(UTF_8));
                assertThat(file.problems())
                        .allMatch(problem -> problem.path().startsWith("$.")
                                && problem.message().endsWith("."));
                if (file.problems().isEmpty()) {
                    valid++;
                    assertThat(fit(file.requireValid(), SHOWN)).allMatch(problem -> problem.startsWith(MODULE));
                }
            }
        }
        assertThat(valid).isBetween(1, places.size());
    }

    @Test
    void aManifestMustAgreeWithItsModule() throws IOException {
        Manifest manifest = read(EVERYTHING.getBytes(UTF_8)).requireValid();
        String other = """
                {"root_module": {"outputs": {"mcp_url": {"ephemeral": true}}, "variables": {
                  "app": {"type": "number"}, "smtp": {"type": ["list", "string"], "default": []}, "url": {}, "client": {"type": "bool"}}}}
                """;

        assertThat(fit(manifest, SHOWN)).isEmpty();
        assertThat(fit(manifest, other))
                .map(problem -> problem.substring(MODULE.length()))
                .containsExactly(
                        ".inputs[0].name gives text to the variable app, whose type is number.",
                        ".inputs[1].type does not suit the variable, whose type is list.",
                        ".inputs[1].required is true, but the variable has a default.",
                        ".requires[1].deliver.variables.clientId gives text to the variable client, whose type is bool.",
                        ".requires[2].deliver.variables.value names the variable seed, which the module does not declare.",
                        ".interfaces[0].spec.inputs.endpoint.outputName names the Output mcp_url, which is sensitive or ephemeral. An Interface is public.");
    }

    private static List<String> fit(Manifest manifest, String shown) {
        var fit = new ModuleFit(
                ModulePath.ROOT, manifest.module(ModulePath.ROOT), ModuleDescription.of(Json.MAPPER.readTree(shown)));
        return fit.problems().stream().map(Problem::toString).toList();
    }

    private static void collect(JsonNode node, JsonPointer at, List<JsonPointer> places) {
        List<JsonPointer> children = node.isArray()
                ? IntStream.range(0, node.size()).mapToObj(at::appendIndex).toList()
                : node.propertyNames().stream().map(at::appendProperty).toList();
        places.addAll(children);
        children.forEach(child -> collect(node.at(child.last()), child, places));
    }

    private List<String> problems(String text) throws IOException {
        return read(text.getBytes(UTF_8)).problems().stream()
                .map(Problem::toString)
                .toList();
    }

    private ManifestFile read(byte[] content) throws IOException {
        Files.createDirectories(repository.resolve(".well-known"));
        Files.write(repository.resolve(Manifest.FILE), content);
        return ManifestFile.read(repository, DECLARATIONS).orElseThrow();
    }
}
