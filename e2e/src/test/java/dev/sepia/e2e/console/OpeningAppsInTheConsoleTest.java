package dev.sepia.e2e.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Route;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.Team;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OpeningAppsInTheConsoleTest {
    private static final String URLS = """
            variable "zone" { default = "" }
            output "url" { value = "https://wiki.example.test/" }
            output "open" { value = "https://wiki.example.test/files/:id" }
            output "zone" { value = var.zone }
            """;

    private final Team team = DevStack.shared().newTeam();

    @Test
    void aViewerOpensWhatTheirRoleWasGrantedAndMarkupStaysText() {
        var blueprints = List.of(
                launcher(
                        "wiki",
                        Map.of(
                                "display",
                                Map.of(
                                        "title",
                                        "Wiki",
                                        "description",
                                        "The team's pages",
                                        "category",
                                        "Writing",
                                        "icon",
                                        "/icon.svg"),
                                "sidebar",
                                Map.of("label", "Drafts", "path", "/drafts")),
                        "viewer"),
                launcher(
                        "odd",
                        Map.of(
                                "display", Map.of("title", Tab.MARKUP, "description", Tab.MARKUP, "icon", "<i"),
                                "sidebar", Map.of("icon", "<b data-injected")),
                        "viewer"),
                launcher("billing", Map.of("display", Map.of("title", "Billing")), "admin"),
                blueprint(
                        "pages",
                        "interface.file.handler",
                        Map.of("extensions", List.of(".md")),
                        Map.of("openUrl", output("open")),
                        "file.open",
                        "viewer"));
        var url = Modules.of(URLS).url();
        String network = team.install("network", url, Map.of("variables", Map.of("zone", Tab.MARKUP)))
                .capsuleId();
        String wiki = team.install(
                        "wiki",
                        url,
                        Map.of(
                                "installConfig", Map.of("interfaceBlueprints", blueprints),
                                "dependencies",
                                        List.of(Map.of(
                                                "producerCapsuleId",
                                                network,
                                                "outputs",
                                                Map.of("zone", Map.of("to", "zone"))))))
                .capsuleId();

        try (var tab = Tab.signedInAs(team.join("viewer"))) {
            tab.page()
                    .context()
                    .route(
                            "https://wiki.example.test/**",
                            route -> route.fulfill(
                                    new Route.FulfillOptions()
                                            .setContentType("image/svg+xml")
                                            .setBody(
                                                    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><circle cx='1' cy='1' r='1' fill='teal'/></svg>")));
            tab.open("").shows("The team's pages", Tab.MARKUP, "<i").look("apps");
            assertThat(tab.main()).not().containsText("Billing");
            assertThat(tab.page().locator(".tile img")).not().hasJSProperty("naturalWidth", 0);
            assertThat(tab.page().waitForPopup(() -> tab.follow("Drafts"))).hasURL("https://wiki.example.test/drafts");

            tab.follow("Open with")
                    .fill("File name", "photo.png")
                    .press("Find apps")
                    .shows("No app of yours")
                    .look("open-with-no-match");
            tab.fill("File name", "Plan.MD")
                    .fill("File id", "a b")
                    .press("Find apps")
                    .shows("Open with pages")
                    .look("open-with");
            assertThat(tab.page().waitForPopup(() -> tab.follow("Open with pages")))
                    .hasURL("https://wiki.example.test/files/a%20b?space_id=" + team.workspaceId());

            tab.open("/capsules").shows("network", "wiki", "Active").look("capsules");
            tab.fill("Exact name", "wik")
                    .press("Filter")
                    .shows("No Capsule has this name")
                    .look("capsules-no-match");
            tab.open("/capsules/?name=wik").shows("No Capsule has this name");
            tab.open("/capsule").shows("There is no page at this address").look("no-page");
            tab.open("/capsules/" + wiki)
                    .shows(Tab.MARKUP, "Gives it Outputs", "Every admin and above")
                    .look("capsule-picture");
            assertThat(tab.main().locator("button")).hasCount(0);
            tab.follow("network")
                    .shows("Reads its Outputs")
                    .follow("Runs")
                    .shows("Applied")
                    .look("capsule-runs");
        }
    }

    private static Map<String, ?> launcher(String name, Map<String, ?> more, String role) {
        var document = new HashMap<String, Object>(more);
        document.put("launcher", true);
        return blueprint(name, "interface.ui.surface", document, Map.of("url", output("url")), "ui.open", role);
    }

    private static Map<String, ?> blueprint(
            String name, String type, Map<String, ?> document, Map<String, ?> inputs, String permission, String role) {
        return Map.of(
                "key",
                name,
                "name",
                name,
                "spec",
                Map.of(
                        "type", type,
                        "version", "1",
                        "document", document,
                        "inputs", inputs,
                        "access", Map.of("visibility", "workspace")),
                "bindings",
                List.of(Map.of(
                        "key", "role",
                        "subjectRef", Map.of("kind", "Role", "id", role),
                        "permissions", List.of(permission),
                        "delivery", Map.of("type", "none"))));
    }

    private static Map<String, String> output(String name) {
        return Map.of("source", "capsule_output", "outputName", name);
    }
}
