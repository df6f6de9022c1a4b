package dev.sepia.e2e.manifest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.core.json.Json;
import dev.sepia.core.manifest.Manifest;
import dev.sepia.e2e.credential.Traces;
import dev.sepia.e2e.stack.Cli;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Scratch;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class InstallingFromAManifestTest {
    private static final String OFFERS_LAUNCHER = "\"inputs\": [], \"interfaces\": [" + Apps.LAUNCHER + "]";

    private final Team team = DevStack.shared().newTeam();

    @Test
    void eachCommitsManifestTakesEffectOnlyWhenItsPlanIsApplied() {
        TestRepository app = Apps.of(Apps.HOME_URL, OFFERS_LAUNCHER);
        Team member = team.join("member");
        JsonNode own = Json.MAPPER.readTree(Apps.LAUNCHER
                .replace("\"home\"", "\"own\"")
                .replace("bindingRequests", "bindings")
                .replace("\"output\"", "\"capsule_output\"")
                .replace(", \"outputType\": \"url\"", ""));
        RunJson first = member.planInstall(
                "app", app.url(), Map.of("installConfig", Map.of("interfaceBlueprints", List.of(own))));
        assertThat(Apps.interfaces(team)).isEmpty();
        String capsule = team.apply(first).isComplete().capsuleId();
        assertThat(member.api().list(team.path() + "/ui-surfaces", "interfaces"))
                .hasSize(2);
        assertThat(team.api().list(team.path() + "/ui-surfaces", "interfaces"))
                .as("the approver's")
                .isEmpty();

        String configPath = "/capsule-configs/"
                + team.capsule(capsule).get("installConfigId").asString();
        JsonNode live = team.api().get(configPath).ok("installConfig");
        team.api()
                .patch(configPath, Map.of("interfaceBlueprints", live.get("interfaceBlueprints")))
                .ok();
        live = team.api().get(configPath).ok("installConfig");
        Apps.commit(app, OFFERS_LAUNCHER.replace("\"home\"", "\"portal\""));
        RunJson rejected = team.plan(capsule, Map.of()).is("waiting_approval");
        assertThat(rejected.json().at("/installConfig/interfaceBlueprints").findValuesAsString("name"))
                .containsExactly("own", "portal");
        team.api().post(rejected.path() + "/reject").ok();
        assertThat(team.api().get(configPath).ok("installConfig")).isEqualTo(live);
        assertThat(Apps.interfaces(team)).containsExactly("own", "home");

        team.update(capsule, Map.of());
        assertThat(Apps.interfaces(team)).containsExactly("own", "portal");
        assertThat(member.api().list(team.path() + "/ui-surfaces", "interfaces"))
                .hasSize(2);

        Apps.commit(app, OFFERS_LAUNCHER.replace("\"name\": \"home\"", "\"name\": \"own\""));
        assertThat(team.plan(capsule, Map.of()).failure()).contains("disagree about the Interface own");

        app.delete(Manifest.FILE).commit();
        team.update(capsule, Map.of());
        assertThat(Apps.interfaces(team)).containsExactly("own");
    }

    @Test
    void policyAloneNeverApprovesAManifestThatAsksForAccess() {
        team.api()
                .patch(
                        team.path(),
                        Map.of(
                                "policy",
                                Map.of(
                                        "rules",
                                        List.of(Map.of("name", "anything", "when", "true", "result", "approve")))))
                .ok();
        String capsule = team.install(
                        "app", Apps.of(Apps.HOME_URL, OFFERS_LAUNCHER).url(), Map.of())
                .capsuleId();

        team.plan(capsule, Map.of()).is("waiting_approval");
        team.planInstall("plain", Modules.of(Modules.GREETER).url()).is("succeeded");
    }

    @Test
    void whatSepiaCannotHonourFailsThePlanWithItsPlace() {
        TestRepository app = Apps.of(Modules.GREETER, OFFERS_LAUNCHER);
        assertThat(team.planInstall("app", app.url()).failure())
                .contains(
                        "$.install.modules[\".\"].interfaces[0].spec.inputs.url.outputName names the Output home_url");

        Apps.commit(
                app, OFFERS_LAUNCHER.replace("\"none\"", "\"workload_token\"").replace("\"1\"", "\"2\""));
        assertThat(team.planInstall("app", app.url()).failure())
                .contains("2 problems", "spec.version must be 1", "delivery.type must be none or oauth2");

        app.write(Manifest.FILE, Apps.manifest("").replace("v2.3", "v3")).commit();
        RunJson unknown = team.planInstall("app", app.url());
        assertThat(unknown.failure()).contains("$.apiVersion must be");
        assertThat(unknown.text("errorCode")).isEqualTo("invalid_manifest");

        new Cli(team).ok("install", app.url(), "--name", "app", "--no-manifest", "--yes");
        assertThat(Apps.interfaces(team)).isEmpty();
    }

    @Test
    void inputsGetTheirValuesFromThePersonTheCapsuleAndTheInstallation() {
        TestRepository app = Apps.of("""
                variable "name" {}
                variable "region" {}
                variable "smtp_host" {}
                variable "smtp_user" {}
                variable "url" {}
                variable "sepia_capsule_id" {}
                output "all" {
                  value = [var.name, var.region, var.smtp_host == null, var.url, var.sepia_capsule_id]
                }
                """, """
                "inputs": [%s, %s, %s, %s],
                "features": [{"id": "mail", "optional": true, "label": {"ja": "メール", "en": "Mail"}, "inputs": ["smtp_host", "smtp_user"]}],
                "requires": [{"kind": "http.endpoint", "deliver": {"variables": {"url": "url"}}}]
                """.formatted(
                        Apps.input("name", "capsule_name", ""),
                        Apps.input("region", "user", ""),
                        Apps.input("smtp_host", "user", ""),
                        Apps.input("smtp_user", "user", "")));

        assertThat(team.planInstall("my_app", app.url(), Map.of("variables", Map.of("smtp_host", "mail")))
                        .failure())
                .contains("needs a value for region (The region), smtp_user (The smtp_user).");

        String capsule = team.install("my_app", app.url(), Map.of("variableFile", "region = \"eu\"\r\n"))
                .capsuleId();
        String handle = team.handle();
        assertThat(team.outputs(capsule).get("all").valueStream().map(JsonNode::asString))
                .containsExactly(
                        "my-app", "eu", "true", "https://" + handle + "-my-app." + DevStack.MANAGED_DOMAIN, capsule);

        team.update(capsule, Map.of("variables", Map.of("url", "https://own.example.test")));
        team.update(capsule, Map.of());
        assertThat(team.outputs(capsule).at("/all/3").asString()).isEqualTo("https://own.example.test");
    }

    @Test
    void aNullInAVariablesFileIsAValueInJsonAsInHcl() throws IOException {
        TestRepository app = Apps.of("""
                variable "suffix" { default = "-dev" }
                output "suffix" { value = jsonencode(var.suffix) }
                """, "\"inputs\": [" + Apps.input("suffix", "user", "") + "]");

        for (String text : List.of("{\"suffix\": null}", "suffix = null")) {
            Path file = Files.writeString(Scratch.folder("variables").resolve("values"), text);
            String capsule = new Cli(team)
                    .json("install", app.url(), "--name", "app" + text.length(), "--var-file", file, "--yes")
                    .at("/run/capsuleId")
                    .asString();
            assertThat(team.outputs(capsule).get("suffix").asString()).as(text).isEqualTo("null");
        }
    }

    @Test
    void aGeneratedSecretSurvivesAFailedApplyAndIsShownNowhere() throws IOException, SQLException {
        String module = """
                variable "seed" {}
                resource "terraform_data" "database" {
                  input = var.seed
                }
                resource "terraform_data" "app" {
                  provisioner "local-exec" {
                    command = "echo ${terraform_data.database.output}; exit STATUS"
                  }
                }
                output "leaked" { value = "seed is ${var.seed}" }
                """;
        TestRepository app = Apps.of(module.replace("STATUS", "1"), """
                "inputs": [],
                "requires": [{"kind": "secret.generated", "bytes": 20, "encoding": "hex", "deliver": {"variables": {"value": "seed"}}}]
                """);
        String capsule =
                team.apply(team.planInstall("app", app.url())).is("failed").capsuleId();
        String seed = seedOf(capsule);
        assertThat(seed).matches("[0-9a-f]{40}");

        app.write("main.tf", module.replace("STATUS", "0")).commit();
        team.install("app", app.url(), Map.of());
        assertThat(team.plan(capsule, Map.of()).json().at("/summary/change").asInt())
                .isZero();
        assertThat(seedOf(capsule)).isEqualTo(seed);
        assertThat(seedOf(team.install("second", app.url(), Map.of()).capsuleId()))
                .isNotEqualTo(seed);
        new Traces(DevStack.shared(), team).assertAbsent(seed);
        team.destroy(capsule);
    }

    @Test
    void aBuildSeesNoVariableAndHandsOverOnlyItsOutputs() {
        String build = """
                "inputs": [],
                "sourceBuild": {"commands": [{"argv": ["sh", "../build.sh", "two words; $HOME"], "workingDirectory": "web"}],
                                "outputs": ["web/dist"]}""";
        TestRepository app = Modules.of("""
                variable "password" { sensitive = true }
                output "built" { value = [file("web/dist/page"), fileexists("web/stray")] }
                """);
        app.write("web/README", "").write("build.sh", """
                mkdir dist; printf %s "$1" >dist/page; touch stray; echo broken >../main.tf
                echo "variables found: $( (env; cat /run/sepia/* /sepia/*) 2>/dev/null | grep -c hunter2)"
                """);
        RunJson plan = team.planInstall(
                "app", Apps.commit(app, build).url(), Map.of("variables", Map.of("password", "hunter2222")));
        assertThat(team.log(plan)).contains("variables found: 0");
        String capsule = team.apply(plan).isComplete().capsuleId();
        assertThat(team.outputs(capsule).get("built")).hasToString("[\"two words; $HOME\",false]");

        app.write("build.sh", "echo no compiler >&2; exit 3").commit();
        RunJson failed = team.plan(capsule, Map.of());
        assertThat(failed.failure()).contains("ended with the status 3");
        assertThat(team.log(failed)).contains("no compiler");
        app.write("build.sh", "true").commit();
        assertThat(team.plan(capsule, Map.of()).failure()).contains("no file or folder at its output web/dist");
        app.write("build.sh", "mkdir dist; ln -s ../../.. dist/page").commit();
        assertThat(team.plan(capsule, Map.of()).failure()).contains("web/dist/page leads out of the repository");

        team.destroy(capsule);
    }

    @Test
    void aCapsuleKeepsTheModuleThatWasTheDefaultWhenItWasInstalled() {
        String modules = "\"modules\": {\".\": {\"inputs\": []}, \"deploy\": {\"inputs\": []}}";
        TestRepository app = Modules.of("output \"module\" { value = \"root\" }");
        app.write("deploy/main.tf", "output \"module\" { value = \"deploy\" }")
                .write(Manifest.FILE, Apps.manifest(modules))
                .commit();
        assertThat(team.planInstall("app", app.url()).failure()).contains("several modules and no defaultModule");

        app.write(Manifest.FILE, Apps.manifest(modules + ", \"defaultModule\": \"deploy\""))
                .commit();
        String capsule = team.install("app", app.url(), Map.of()).capsuleId();
        String root = team.install(
                        "root",
                        app.url(),
                        Map.of("source", Map.of("url", app.url().value(), "path", ".")))
                .capsuleId();
        app.write(Manifest.FILE, Apps.manifest(modules + ", \"defaultModule\": \".\""))
                .commit();
        team.update(capsule, Map.of());

        assertThat(team.outputs(capsule).get("module").asString()).isEqualTo("deploy");
        assertThat(team.outputs(root).get("module").asString()).isEqualTo("root");
    }

    private String seedOf(String capsule) {
        return team.state(capsule)
                .get("resources")
                .valueStream()
                .filter(resource -> resource.get("name").asString().equals("database"))
                .findFirst()
                .orElseThrow()
                .at("/instances/0/attributes/input/value")
                .asString();
    }
}
