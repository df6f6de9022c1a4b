package dev.sepia.e2e.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.sun.net.httpserver.HttpServer;
import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.core.json.Json;
import dev.sepia.core.manifest.Manifest;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.Scratch;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class InstallingInTheConsoleTest {
    private static final String NOTES = """
            variable "region" {
              type        = string
              description = "Where the notebook runs."
            }
            variable "api_key" {
              type      = string
              sensitive = true
            }
            variable "replicas" {
              type    = number
              default = 1
            }
            variable "topics" {
              type    = list(string)
              default = []
            }
            variable "public" {
              type    = bool
              default = false
            }
            resource "terraform_data" "server" {
              input = { region = var.region, replicas = var.replicas, public = var.public }
            }
            output "app_url" { value = "https://notes.example.test/${var.region}" }
            output "settings" { value = [var.replicas, var.topics, var.public, nonsensitive(length(var.api_key))] }
            output "key" {
              value     = var.api_key
              sensitive = true
            }
            """;
    private static final String KEY = "first-line-of-key\nsecond";

    private final Team team = DevStack.shared().newTeam();
    private final Team kim = team.join("admin");

    @Test
    void goesFromAUrlToAnOpenAppAndOnToItsDestruction() {
        team.api().patch(team.path(), Map.of("displayName", "Research")).ok();
        team.api()
                .post(
                        "/connections",
                        Map.of(
                                "workspaceId", team.workspaceId(),
                                "displayName", "Cloud account",
                                "values", Map.of("CLOUD_TOKEN", "a-made-up-token")))
                .ok();
        try (var tab = Tab.signedInAs(kim)) {
            install(tab, Modules.of(NOTES));
            String capsule = team.api()
                    .list(team.path() + "/capsules", "capsules")
                    .getFirst()
                    .get("id")
                    .asString();
            assertThat(team.outputs(capsule).get("settings"))
                    .hasToString("[1,[\"a\",\"b\"],true," + KEY.length() + "]");

            tab.page()
                    .context()
                    .route(
                            "https://notes.example.test/**",
                            route -> route.fulfill(new Route.FulfillOptions().setBody("The notebook")));
            Page app = tab.open("").page().waitForPopup(() -> tab.follow("notes"));
            assertThat(app).hasURL("https://notes.example.test/eu");
            assertThat(app.evaluate("opener")).isNull();
            app.close();

            tab.page().navigate("/capsules/" + capsule);
            tab.shows("notes.launcher", "Kim", "ui.open", "Withheld: it is marked sensitive")
                    .look("capsule");
            updateAndRollBack(tab, capsule);

            tab.open("/capsules/" + capsule)
                    .press("Check for drift")
                    .shows("No drift")
                    .look("run-drift");
            tab.open("/capsules/" + capsule).press("Plan its destruction");
            tab.shows("Kim loses ui.open", "This plan destroys").look("run-destroy");
            tab.press("Approve and apply").shows("Destroyed");
            assertThat(team.capsule(capsule).get("status").asString()).isEqualTo("destroyed");
            tab.look("run-destroyed")
                    .open("/capsules/" + capsule)
                    .shows("Destroyed")
                    .look("capsule-destroyed");
            assertThat(tab.main().locator("button")).hasCount(0);
            tab.open("/runs?limit=5")
                    .shows("Destroy of notes")
                    .look("runs")
                    .follow("Next page")
                    .shows("First page");
            tab.open("").shows("No apps for you yet");
        }
    }

    private void install(Tab tab, TestRepository repository) {
        tab.open("/runs").shows("No Runs yet").look("runs-empty");
        tab.follow("Installed").shows("Nothing is installed").look("capsules-empty");
        tab.follow("Install from Git")
                .shows("Repository URL")
                .look("install")
                .fill("Repository URL", repository.url().value());
        tab.fill("Branch", "missing").press("Read the module");
        assertThat(tab.page().locator("[role=alert]")).containsText("missing");
        tab.look("install-refused").fill("Branch", "").press("Read the module");

        tab.shows("Where the notebook runs.", "--var-file", "sepia state import")
                .look("install-form");
        assertThat(tab.page().getByLabel("Runner profile")).hasCount(0);
        tab.fill("Capsule name", Tab.MARKUP)
                .fill("region", "eu\n")
                .fill("topics", "[\"a\", \"b\"]")
                .fill("api_key", KEY);
        tab.page().getByLabel("public").selectOption("true");
        tab.page().getByLabel("Cloud account").check();
        tab.press("Plan the install").shows("The name must");
        assertThat(tab.page().getByLabel("Capsule name")).hasValue(Tab.MARKUP);
        assertThat(tab.page().content()).doesNotContain("first-line-of-key");

        tab.fill("Capsule name", "Notes").fill("api_key", KEY).press("Plan the install");
        tab.shows(
                "Needs approval",
                "1 to add",
                "input.region = \"eu\"",
                "Kim gains ui.open",
                "the credential Cloud account");
        assertThat(tab.look("run-install").page().content()).doesNotContain("first-line-of-key");
        tab.press("Approve and apply")
                .shows("Applied", "0 changed 0 destroyed", "Apply complete", "Approved by Kim")
                .look("run-applied");
        assertThat(tab.page().locator("#steps .succeeded")).hasCount(10);
    }

    private void updateAndRollBack(Tab tab, String capsule) {
        tab.press("Change ref or variables").shows("Where the notebook runs.").look("update");
        tab.page().getByLabel("Go back to the default").last().check();
        tab.fill("region", "us").fill("replicas", "3").press("Plan the update").shows("Needs approval");
        assertThat(tab.page().locator("del").first()).containsText("input.region = \"eu\"");
        tab.look("run-update")
                .press("Approve only")
                .shows("Ready to apply")
                .look("run-approved")
                .press("Apply")
                .shows("Applied");
        assertThat(team.outputs(capsule).get("app_url").asString()).endsWith("/us");

        assertThat(team.outputs(capsule).get("settings")).hasToString("[3,[],true," + KEY.length() + "]");

        tab.open("/capsules/" + capsule)
                .follow("State history")
                .shows("Version 2")
                .look("capsule-state");
        tab.press("Plan a rollback").shows("Needs approval");
        assertThat(tab.page().locator("ins").first()).containsText("input.region = \"eu\"");
        tab.fill("Reason", "Not today").page().getByLabel("Reason").press("Enter");
        tab.press("Reject")
                .shows("Rejected", "The plan was rejected: Not today")
                .look("run-rejected");
        assertThat(team.outputs(capsule).get("app_url").asString()).endsWith("/us");
    }

    @Test
    void theFormFollowsAManifestOrElseProposesAServer() {
        TestRepository repository = Modules.of("""
                variable "issuer" { type = string }
                output "mcp_url" { value = "https://notes.example.test/mcp" }
                """).tag("plain");
        Map<String, ?> input = Map.of(
                "name", "issuer", "source", Map.of("kind", "user"), "label", Map.of("ja", "項目", "en", Tab.MARKUP));
        repository
                .write(
                        Manifest.FILE,
                        Json.MAPPER.writeValueAsString(Map.of(
                                "apiVersion", "takosumi.com/v2.3",
                                "kind", "Repository",
                                "install", Map.of("modules", Map.of(".", Map.of("inputs", List.of(input)))))))
                .commit();
        String form = "/install?url=" + repository.url();

        try (var tab = Tab.signedInAs(team.join("member"))) {
            tab.open(form)
                    .press("Read the module")
                    .shows(Tab.MARKUP, "manifest says what this app offers")
                    .look("install-manifest");

            tab.open(form + "&ref=plain")
                    .press("Read the module")
                    .fill("Capsule name", "7notes")
                    .look("install-server");
            tab.press("Plan the install").shows("mcp-7notes", "Kim gains mcp.invoke by oauth2");
            assertThat(tab.button("Approve and apply")).hasCount(0);
            tab.press("Cancel")
                    .shows("Cancelled")
                    .follow("7notes")
                    .press("Delete")
                    .shows("Destroyed");

            repository.write(Manifest.FILE, "{}").commit();
            tab.open(form)
                    .press("Read the module")
                    .shows("manifest has problems")
                    .look("install-bad-manifest");
        }
    }

    @Test
    void anOperatorDeploysOntoTheWorkersMachineAndFindsDrift() throws IOException {
        Path file = Scratch.folder("deployed").resolve("motd");
        TestRepository repository = Modules.of("""
                resource "local_file" "motd" {
                  filename = "%s"
                  content  = "Welcome"
                }
                """.formatted(file));
        team.operator()
                .patch("/principals/" + kim.principalId(), Map.of("operator", true))
                .ok();

        try (var tab = Tab.signedInAs(kim)) {
            tab.open("/install?url=" + repository.url())
                    .press("Read the module")
                    .fill("Capsule name", "motd");
            tab.page().getByText("Advanced").click();
            tab.page().getByLabel("Runner profile").selectOption("HOST");
            tab.shows("The module asks for none").look("install-operator").press("Plan the install");
            tab.shows("on the worker's machine, with no sandbox")
                    .look("run-host")
                    .press("Approve and apply")
                    .shows("Applied");
            assertThat(file).hasContent("Welcome");

            Files.writeString(file, "Edited by hand");
            tab.follow("motd")
                    .press("Check for drift")
                    .shows("Drifted", "local_file.motd gone")
                    .look("run-drifted");
            tab.follow("Capsules").shows("Stale").look("capsules-stale");
            tab.follow("motd")
                    .shows("Drift:")
                    .look("capsule-drifted")
                    .follow("the Run")
                    .shows("Drift check of motd");
        } finally {
            team.operator()
                    .patch("/principals/" + kim.principalId(), Map.of("operator", false))
                    .ok();
        }
    }

    @Test
    void theFormWaitsForASlowRepository() throws IOException {
        var answer = new CompletableFuture<Integer>();
        HttpServer git =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", exchange -> {
                    try (exchange) {
                        exchange.sendResponseHeaders(answer.join(), -1);
                    }
                });
        git.start();
        try (var tab = Tab.signedInAs(kim)) {
            tab.open("/install?url=http://127.0.0.1:" + git.getAddress().getPort() + "/slow.git");
            tab.press("Read the module").shows("Sepia is reading the module").look("install-waiting");
            answer.complete(404);
            assertThat(tab.page().locator("[role=alert]")).containsText("slow.git");
        } finally {
            answer.complete(404);
            git.stop(0);
        }
    }
}
