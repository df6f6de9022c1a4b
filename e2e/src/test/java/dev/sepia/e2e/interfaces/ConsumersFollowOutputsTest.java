package dev.sepia.e2e.interfaces;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.e2e.stack.Cli;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Team;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A provider moves, and its consumers find it without being planned or applied. */
class ConsumersFollowOutputsTest {
    private static final String PROVIDER = """
            variable "host" { default = "first.example.test" }
            output "url" { value = "https://${var.host}/mcp" }
            output "docs" { value = "https://docs.example.test/mcp" }
            """;
    private static final String CONSUMER = """
            variable "site" { type = string }
            variable "client" { type = string }
            variable "issuer" { type = string }
            output "url" { value = var.site }
            """;
    private static final String MANIFEST = """
            {"apiVersion": "takosumi.com/v2.2", "kind": "Repository", "install": {"modules": {".": {"inputs": [], "requires": [
              {"kind": "http.endpoint", "deliver": {"variables": {"url": "site"}}},
              {"kind": "identity.oidc", "callbackPath": "/callback", "deliver": {"variables": {"clientId": "client", "issuerUrl": "issuer"}}},
              {"kind": "interface.consume", "key": "search", "interface": {"type": "mcp.server", "version": "2025-11-25"},
               "permissions": ["mcp.invoke"], "delivery": {"type": "oauth2"}}]}}}}""";

    private final Team team = DevStack.shared().newTeam();
    private final Declaring declaring = new Declaring(team);
    private final TestRepository app = Modules.of(CONSUMER);

    ConsumersFollowOutputsTest() {
        app.write(".well-known/takosumi.json", MANIFEST).commit();
    }

    @Test
    void anOutputChangeRevisesOnlyTheInterfacesThatMapItAndStartsNoOtherRun() {
        String provider = installProvider();
        String consumer = team.install("app", app.url(), Map.of()).capsuleId();
        ObjectNode docs = Declaring.toolsSpec(provider, "2025-11-25");
        docs.withObject("/inputs/endpoint").put("outputName", "docs");
        declaring.grantToAll(declaring.create("docs", docs), "mcp.invoke");
        declaring.grantToAll(declaring.create("mirror", Declaring.toolsSpec(provider, "2025-11-25")), "mcp.invoke");
        declaring.grantToAll(declaring.create("elsewhere", Declaring.toolsSpec(consumer, "2025-11-25")), "mcp.invoke");
        JsonNode elsewhere = declaring.named("elsewhere");
        JsonNode consumerBefore = team.capsule(consumer);
        int runsBefore = runs();

        team.update(provider, Map.of("variables", Map.of("host", "second.example.test")));

        assertThat(declaring.list("&permission=mcp.invoke"))
                .extracting(
                        Declaring::name,
                        usable -> usable.at("/status/resolvedRevision").asInt())
                .containsExactly(tuple("tools", 2), tuple("docs", 1), tuple("mirror", 2), tuple("elsewhere", 1));
        assertThat(declaring.named("elsewhere")).isEqualTo(elsewhere);
        assertThat(team.capsule(consumer)).isEqualTo(consumerBefore);
        assertThat(runs()).as("the provider's plan and its apply").isEqualTo(runsBefore + 2);
    }

    @Test
    void theReviewShowsWhatAnAppWillConsumeAndNeverGuesses() {
        String provider = installProvider();
        JsonNode tools = declaring.named("tools");
        RunJson plan = team.planInstall("app", app.url());
        assertThat(plan.json().at("/accessChanges/0/interface/id")).isEqualTo(tools.at("/metadata/id"));
        assertThat(new Cli(team).ok("approve", plan.id()))
                .contains("The app app, for whoever signs in, gains mcp.invoke by oauth2");
        assertThat(team.plan(plan.capsuleId(), Map.of()).json().get("accessChanges"))
                .isEmpty();

        RunJson destroy = team.post("/capsules/" + plan.capsuleId() + "/destroy-plan", Map.of());
        assertThat(destroy.json().at("/accessChanges/0/loses/0/permissions/0").asString())
                .isEqualTo("mcp.invoke");

        var _ = declaring.create("mirror", Declaring.toolsSpec(provider, "2025-11-25"));
        JsonNode ambiguous = team.planInstall("other", app.url()).json().at("/accessChanges/0");
        assertThat(ambiguous.get("gains")).isEmpty();
        assertThat(ambiguous.get("problem").asString()).contains("Several Interfaces", "tools", "mirror");
    }

    @Test
    void theReviewSaysWhenThereIsNothingThatTheAppCouldUse() {
        RunJson plan = team.planInstall("app", app.url());
        assertThat(plan.json().at("/accessChanges/0/problem").asString())
                .contains("no Resolved Interface that is mcp.server 2025-11-25");

        var _ = declaring.literal(
                "open",
                "mcp.server",
                "2025-11-25",
                "{\"transport\": \"streamable-http\"}",
                Map.of("endpoint", "https://open.example.test/mcp"),
                Map.of());
        JsonNode change = team.plan(plan.capsuleId(), Map.of()).json().at("/accessChanges/0");
        assertThat(change.get("gains")).isEmpty();
        assertThat(change.get("problem").asString()).contains("needs tokens for open", "resourceUriInput");
    }

    @Test
    void aManifestCannotNameWhatItConsumes() {
        String naming =
                "\"interfaceId\": \"if_1\", \"endpoint\": \"https://other.example.test/\", \"credentialRef\": \"secret/a\", \"key\":";
        app.write(".well-known/takosumi.json", MANIFEST.replace("\"key\":", naming))
                .commit();

        assertThat(team.planInstall("app", app.url()).failure()).contains("interfaceId", "endpoint", "credentialRef");
    }

    private String installProvider() {
        ObjectNode spec = Declaring.toolsSpec(null, "2025-11-25");
        spec.withObject("/access").put("resourceUriInput", "endpoint");
        JsonNode config = Declaring.toolsBlueprint(spec, "member", "none");
        return team.install("provider", Modules.of(PROVIDER).url(), Map.of("installConfig", config))
                .capsuleId();
    }

    private int runs() {
        return team.api().list(team.path() + "/runs", "runs").size();
    }
}
