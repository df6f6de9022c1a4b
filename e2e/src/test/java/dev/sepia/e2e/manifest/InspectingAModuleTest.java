package dev.sepia.e2e.manifest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.e2e.stack.Cli;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.Team;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class InspectingAModuleTest {
    private static final String PLAIN = """
            variable "oidc_issuer" { type = string }
            variable "ownership_proof" { type = string }
            variable "api_key" {
              default   = "hunter2222"
              sensitive = true
            }
            output "mcp_url" { value = "https://localhost/mcp" }
            output "dashboard_url" { value = "https://app.example.test/?via=${var.oidc_issuer}" }
            output "admin_mcp_url" {
              value     = "https://localhost/admin"
              sensitive = true
            }
            output "proof" { value = var.ownership_proof }
            """;

    private final Team team = DevStack.shared().newTeam();
    private final Cli cli = new Cli(team);

    @Test
    void aPersonConfirmsByNameWhatAnInspectionProposes() {
        TestRepository module = Modules.of(PLAIN);

        String shown = cli.ok("inspect", module.directory());
        assertThat(shown)
                .contains(
                        "--mcp mcp_url",
                        "--launcher dashboard_url",
                        "--issuer-var oidc_issuer",
                        "--proof-var ownership_proof")
                .containsSubsequence("--delivery oauth2", "--delivery none")
                .doesNotContain("--mcp admin_mcp_url", "hunter2222");
        assertThat(team.api().list(team.path() + "/capsules", "capsules")).isEmpty();

        Path config = Modules.of("")
                .write("config.json", "{\"display\": {\"name\": \"My app\", \"icon\": \"📖\"}}")
                .directory();
        cli.ok(
                "install",
                module.url(),
                "--name",
                "app",
                "--yes",
                "--config",
                config.resolve("config.json"),
                "--issuer-var",
                "oidc_issuer",
                "--proof-var",
                "ownership_proof");
        assertThat(Apps.interfaces(team)).as("nothing is guessed").isEmpty();

        cli.ok("update", "app", "--yes", "--launcher", "dashboard_url", "--mcp", "mcp_url");
        assertThat(cli.run("update", "app", "--mcp", "mcp_url", "--delivery", "OAuth2", "--json")
                        .exits(3))
                .contains("\"oauth2\"");
        JsonNode capsule =
                team.api().list(team.path() + "/capsules", "capsules").getFirst();
        assertThat(Apps.interfaces(team)).containsExactly("app", "app.launcher");
        assertThat(team.outputs(capsule.get("id").asString()).get("proof")).isEqualTo(capsule.get("ownershipProof"));
        assertThat(team.api()
                        .list(team.path() + "/ui-surfaces", "interfaces")
                        .getFirst()
                        .at("/status/resolvedInputs/url")
                        .asString())
                .endsWith("?via=" + team.api().url());
        assertThat(team.api()
                        .get("/capsule-configs/"
                                + capsule.get("installConfigId").asString())
                        .ok("installConfig")
                        .at("/display/name")
                        .asString())
                .isEqualTo("My app");
        assertThat(cli.run("update", "app", "--issuer-var", "isuer").err()).contains("declares no variable isuer");
    }

    @Test
    void aManifestLabelsTheVariablesAndAnInvalidOneIsReported() {
        TestRepository app = Apps.of(
                """
                variable "name" {}
                variable "region" { type = string }
                resource "random_pet" "name" {}
                """,
                "\"inputs\": [%s, %s]"
                        .formatted(Apps.input("name", "capsule_name", ""), Apps.input("region", "user", "")));

        JsonNode inspection = inspect(team.join("member"), app.url()).ok("inspection");
        assertThat(inspection.get("commit").asString()).isEqualTo(app.git("rev-parse", "HEAD"));
        assertThat(inspection
                        .get("variables")
                        .valueStream()
                        .map(variable -> variable.at("/input/label/en").asString() + " " + variable.get("required")))
                .containsExactly("The name false", "The region true");
        assertThat(inspection.at("/providers/0/source").asString()).isEqualTo("registry.opentofu.org/hashicorp/random");
        assertThat(inspection.has("proposals")).isFalse();
        assertThat(DevStack.shared().history(inspection.get("id").asString())).doesNotContain("region");

        Apps.commit(app, "\"inputs\": [" + Apps.input("zone", "user", "") + "]");
        assertThat(inspect(team, app.url())
                        .ok("inspection")
                        .at("/manifest/problems/0/message")
                        .asString())
                .contains("variable zone");

        inspect(team.join("viewer"), app.url()).refused(403);
        DevStack.shared()
                .newTeam()
                .join("admin")
                .api()
                .get("/inspections/" + inspection.get("id").asString())
                .refused(404);
    }

    @Test
    void whatCannotBeInspectedSaysWhy() {
        TestRepository broken = Modules.of("variable \"a\" {\n");

        assertThat(cli.run("inspect", broken.url()).err()).contains("main.tf", "Unclosed configuration block");
        assertThat(cli.run("inspect", broken.url(), "--ref", "v9").err()).contains("no branch, tag or commit named v9");
        assertThat(cli.run("inspect", broken.url(), "--path", "deploy").err()).contains("no .tf or .tofu file");
    }

    @Test
    void anAuthorValidatesAWorkingCopy() {
        TestRepository app = Apps.of(
                Modules.GREETER,
                "\"inputs\": [], \"interfaces\": [" + Apps.LAUNCHER.replace("\"none\"", "\"header\"") + "]");

        assertThat(cli.run("validate", app.directory()).exits(1))
                .contains("delivery.type must be none or oauth2", "outputName names the Output home_url");
        assertThat(cli.run("validate", Modules.of("").directory()).err()).contains("has no .well-known/takosumi.json");
        assertThat(cli.ok("validate", "../examples/wiki")).contains("is valid");
        assertThat(cli.json("validate", "../examples/scribe").get("problems")).isEmpty();
    }

    private static Reply inspect(Team as, Object url) {
        return as.api().post(as.path() + "/inspections" + Team.WAIT, Map.of("source", Map.of("url", url.toString())));
    }
}
