package dev.sepia.e2e.ownership;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Team;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A Capsule gets a hostname under the operator's domain before its first plan, and the reservation is its proof. */
class ManagedHostnamesTest {
    private static final String MANIFEST = """
            {"apiVersion": "takosumi.com/v2.2", "kind": "Repository", "install": {"modules": {".": {
              "inputs": [],
              "requires": [{"kind": "http.endpoint", "deliver": {"variables": {"url": "site_url"}}}],
              "interfaces": [{"key": "tools", "name": "notes",
                "spec": {"type": "mcp.server", "version": "2025-11-25", "document": {"transport": "streamable-http"},
                  "inputs": {"endpoint": {"source": "output", "outputName": "mcp_url", "outputType": "url"}},
                  "access": {"visibility": "workspace", "resourceUriInput": "endpoint"}},
                "bindingRequests": [{"key": "me", "subject": {"source": "installing_principal"},
                  "permissions": ["mcp.invoke"], "delivery": {"type": "oauth2"}}]}]}}}}""";

    private final Team team = DevStack.shared().newTeam();
    private final TestRepository app = Modules.of("""
            variable "site_url" { type = string }
            output "mcp_url" { value = "${var.site_url}/mcp" }
            """);

    ManagedHostnamesTest() {
        app.write(".well-known/takosumi.json", MANIFEST).commit();
    }

    @Test
    void aReservedHostnameIsProvedForItsCapsuleAloneUntilThatIsDestroyed() {
        RunJson installed = team.install("notes", app.url(), Map.of());
        String origin = "https://%s-notes.%s".formatted(team.handle(), DevStack.MANAGED_DOMAIN);

        Protected notes = Protected.of(team, installed);
        assertThat(notes.ownership().get("method").asString()).isEqualTo("managed_hostname");
        assertThat(notes.exchange().ok("resource").asString()).isEqualTo(origin + "/mcp");

        RunJson borrower = team.apply(Protected.plan(team, "borrower", origin + "/other"));
        assertThat(borrower.step("prove_ownership").at("/error/code").asString())
                .isEqualTo("hostname_not_reserved");
        Map<String, ?> staging = Map.of("capsule", Map.of("name", "notes", "environment", "staging"));
        RunJson twin = team.planInstall("notes", app.url(), staging);
        assertThat(twin.failure()).contains("is taken");

        team.destroy(installed.capsuleId());
        RunJson successor = team.apply(team.retry(twin)).isComplete();
        assertThat(Protected.of(team, successor).exchange().ok("resource").asString())
                .isEqualTo(origin + "/mcp");
    }

    @Test
    void anInstallerCannotChooseTheBaseDomain() {
        Map<String, ?> config = Map.of("managedPublicHostname", Map.of("baseDomain", "bank.example.test"));
        team.api()
                .post(
                        team.path() + "/install-plans",
                        Team.installBody("notes", app.url(), Map.of("installConfig", config)))
                .refused(400);

        RunJson applied = team.install("www.bank.example.test", app.url(), Map.of());

        assertThat(team.outputs(applied.capsuleId()).get("mcp_url").asString())
                .endsWith("-www-bank-example-test." + DevStack.MANAGED_DOMAIN + "/mcp");
    }
}
