package dev.sepia.e2e.identity;

import static dev.sepia.e2e.identity.TakosRules.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.core.manifest.Manifest;
import dev.sepia.e2e.identity.TakosClient.Feature;
import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.OAuthApp;
import dev.sepia.e2e.stack.Team;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A client as strict as Takos signs in, installs an app, finds its Interfaces and obtains tokens for them. */
class TakosConnectsTest {
    private static final String TAKOS = """
            variable "site" { default = "https://takos.example.test" }
            variable "client" { type = string }
            variable "issuer" { type = string }
            output "client" { value = var.client }
            output "site" { value = var.site }
            """;
    private static final String SIGN_IN = """
            "requires": [{"kind": "http.endpoint", "deliver": {"variables": {"url": "site"}}},
              {"kind": "identity.oidc", "callbackPath": "/callback", "deliver": {"variables": {"clientId": "client", "issuerUrl": "issuer"}},
               "scopes": ["openid", "profile", "email", "offline_access", "capsules:read", "capsules:write"]}]""";

    @AutoClose
    private final Site site = new Site();

    private final Team operator = DevStack.shared().newTeam();
    private final Team kim = operator.join("admin");
    private final Browser browser = Browser.signedInAs(kim);

    @Test
    void asAClientThatTheOperatorRegistered() throws Exception {
        var takos = new TakosClient(OAuthApp.registered(operator.api()), browser);
        assertThat(takos.rules).isEqualTo(new TakosRules(kim.workspaceId(), kim.principalId()));

        String suite = installAndUse(takos);

        String removal = text(takos.post("/capsules/" + suite + "/destroy-plan?wait=180"), "/run/id");
        kim.await(kim.run(takos.apply(removal))).isComplete();
        assertThat(takos.list(Feature.TOOLS, null)).isEmpty();
        assertThat(takos.launchers()).isEmpty();
    }

    @Test
    void asACapsuleThatKnowsThePersonByAPairwiseSubjectAndIsFirstPartyOnlyWhileTheOperatorSaysSo() throws Exception {
        JsonNode outputs = operator.outputs(
                operator.install("takos", repository(TAKOS, SIGN_IN), Map.of()).capsuleId());
        var app = new OAuthApp(kim.api().url(), text(outputs, "/client"), null, text(outputs, "/site") + "/callback");
        String client = "/oauth-clients/" + app.clientId();
        operator.api().patch(client, Map.of("firstParty", true)).ok();
        var takos = new TakosClient(app, browser);
        assertThat(takos.rules.subject()).startsWith("tsub_");

        installAndUse(takos);

        operator.api().patch(client, Map.of("firstParty", false)).ok();
        assertThat(takos.list(Feature.TOOLS, null)).isEmpty();
        assertThat(takos.launchers()).isEmpty();
    }

    /** Returns the Capsule's id. */
    private String installAndUse(TakosClient takos) {
        takos.refresh();
        JsonNode plan = takos.planInstall("suite", suite());
        String capsule = text(plan, "/capsuleId");
        site.serve("/.well-known/sepia-ownership", _ -> text(kim.capsule(capsule), "/ownershipProof"));
        kim.await(kim.run(takos.apply(text(plan, "/planRunId")))).isComplete();
        takos.refresh();

        assertThat(takos.get(kim.path() + "/capsules?includeDestroyed=false&limit=100")
                        .findValuesAsString("id"))
                .contains(capsule);
        assertThat(takos.get("/sources?limit=100&workspaceId=" + kim.workspaceId())
                        .findValuesAsString("id"))
                .contains(text(plan, "/sourceId"));
        assertThat(takos.launchers()).hasSize(1).isEqualTo(takos.list(Feature.SIDEBAR, null));
        for (Feature feature : Feature.values()) {
            assertThat(takos.list(feature, null)).hasSize(1).isEqualTo(takos.list(feature, capsule));
        }
        for (Feature feature : List.of(Feature.TOOLS, Feature.MODELS)) {
            String token = takos.token(feature, takos.list(feature, null).getFirst());
            assertThat(text(kim.api().as(token).get("/oauth/userinfo").ok(), "/sub"))
                    .isEqualTo(takos.rules.subject());
        }
        return capsule;
    }

    /** An app with one Interface for each feature. */
    private String suite() {
        String module = """
                output "tools" { value = "%1$s/mcp" }
                output "sidebar" { value = "%1$s/" }
                output "file_handlers" { value = "%1$s/files/:id" }
                output "models" { value = "%1$s/v1" }
                """.formatted(site.url(""));
        List<String> interfaces = List.of(
                offer(Feature.TOOLS, "tools", "2025-11-25", "{\"transport\": \"streamable-http\"}", "endpoint"),
                offer(Feature.SIDEBAR, "sidebar", "1", "{\"launcher\": true}", "url"),
                offer(Feature.FILE_HANDLERS, "file_handlers", "1", "{\"extensions\": [\".md\"]}", "openUrl"),
                offer(Feature.MODELS, "models", "1", "{}", "endpoint"));
        return repository(module, "\"interfaces\": " + interfaces);
    }

    private static String offer(Feature feature, String output, String version, String document, String input) {
        boolean oauth = input.equals("endpoint");
        return """
                {"key": "%1$s", "name": "%1$s",
                 "spec": {"type": "%2$s", "version": "%3$s", "document": %4$s,
                          "inputs": {"%5$s": {"source": "output", "outputName": "%1$s", "outputType": "url"}},
                          "access": {"visibility": "workspace"%6$s}},
                 "bindingRequests": [{"key": "me", "subject": {"source": "installing_principal"},
                                      "permissions": ["%7$s"], "delivery": {"type": "%8$s"}}]}""".formatted(
                        output,
                        feature.type,
                        version,
                        document,
                        input,
                        oauth ? ", \"resourceUriInput\": \"endpoint\"" : "",
                        feature.permission,
                        oauth ? "oauth2" : "none");
    }

    private static String repository(String mainTf, String module) {
        var repository = Modules.of(mainTf);
        repository.write(Manifest.FILE, """
                {"apiVersion": "takosumi.com/v2.2", "kind": "Repository", "install": {"modules": {".": {"inputs": [], %s}}}}""".formatted(module)).commit();
        return repository.url().toString();
    }
}
