package dev.sepia.e2e.manifest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.ownership.Protected;
import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.Cli;
import dev.sepia.e2e.stack.CountingMcpServer;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.OAuthApp;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The examples wiki and scribe, used as their READMEs say. */
class OneAppUsesAnotherTest {
    private static final Map<String, String> INVOKE = Map.of("permission", "mcp.invoke");
    private static final Map<String, String> SCOPES = Map.of("scope", "openid capsules:read");

    private final Team kim = DevStack.shared().newTeam().join("admin");
    private final Cli sepia = new Cli(kim);
    private final Browser browser = Browser.signedInAs(kim);
    private final RunningExample wiki = new RunningExample("wiki");
    private final RunningExample scribe = new RunningExample("scribe");

    OneAppUsesAnotherTest() throws IOException {}

    @BeforeEach
    void installTheWiki() throws IOException {
        wiki.start(String.valueOf(wiki.port));
        sepia.answering("yes\n", "install", wiki.folder).exits(0);
    }

    @AfterEach
    void stopServers() {
        wiki.close();
        scribe.close();
    }

    @Test
    void theWikiInstallsWithNoOptionsAndYieldsAToolALauncherAndAFileHandler() {
        assertThat(sepia.ok("tools", "call", "wiki__add_to_page", "page=plans.md", "text=Launch in May"))
                .contains("Added to plans.md.");

        JsonNode launcher =
                kim.api().list(kim.path() + "/launchers", "launchers").getFirst();
        assertThat(sepia.ok("apps", "list"))
                .contains("Wiki", launcher.get("url").asString());
        assertThat(browser.open(launcher.get("url").asString()).ok().text()).contains("plans.md");
        assertThat(page("plans.md")).isEqualTo("Launch in May (" + kim.principalId() + ")");

        Team other = kim.join("admin");
        assertThat(other.api().list(kim.path() + "/launchers", "launchers")).isEmpty();
        assertThat(new Cli(other)
                        .run("tools", "call", "wiki__read_page", "page=plans.md")
                        .exit())
                .isPositive();
    }

    @Test
    void scribeWritesToTheWikiUnderAPairwiseSubjectAndCanUseNothingElse() throws IOException {
        OAuthApp client = startScribe();

        Browser.Page consent = browser.open(scribe.url()).ok();
        browser.send("GET", consent.press("Allow").leavesFor().toString(), "").leavesFor();
        assertThat(browser.open(scribe.url()).ok().text()).contains("Add to the journal");
        assertThat(browser.send("POST", scribe.url(), "entry=Met+Ada").ok().text())
                .isEqualTo("Added to journal.md.");

        Api app = client.api(client.signIn(browser, SCOPES));
        String subject = client.userInfo(app.token()).ok("sub").asString();
        assertThat(subject).startsWith("tsub_");
        assertThat(page("journal.md")).isEqualTo("Met Ada (" + subject + ")");

        try (var server = new CountingMcpServer()) {
            server.prove(Protected.proofOf(kim));
            Protected payroll = Protected.declare(kim, "payroll", server.endpoint());
            payroll.ownership();
            sepia.ok("interfaces", "grant", "payroll", "--role", "viewer");
            assertThat(usable(kim.api())).containsExactly("wiki", "payroll");
            assertThat(call(kim.api(), "payroll__count").has("result")).isTrue();

            assertThat(usable(app)).containsExactly("wiki");
            assertThat(call(app, "payroll__count").at("/error/message").asString())
                    .contains("Unknown tool");
            assertThat(server.calls()).isEqualTo(1);
            app.post(payroll.path() + "/token", INVOKE).refused(404);
            app.get(payroll.path() + "?permission=mcp.invoke").refused(404);
            app.get(payroll.path()).refused(400);
        }
        assertThat(app.list(kim.path() + "/launchers", "launchers")).isEmpty();
        assertThat(app.list(kim.path() + "/file-handlers", "fileHandlers")).isEmpty();
        assertThat(app.list(kim.path() + "/ui-surfaces", "interfaces")).isEmpty();

        assertThat(sepia.run("destroy", "wiki").out())
                .contains("Kim in the app scribe (" + subject + ") loses mcp.invoke");

        sepia.ok("interfaces", "revoke", "wiki", "--principal", subject);
        assertThat(browser.send("POST", scribe.url(), "entry=Again").text()).contains("may no longer use the wiki");
        assertThat(browser.open(client.link(SCOPES)).refused(503)).contains("An admin has revoked");
    }

    @Test
    void nobodySignsInWhileItIsUnclearOrUntrueWhatScribeWouldUse() throws IOException {
        String rival = Protected.declare(kim, "rival", "https://rival.apps.example.test/mcp")
                .id();
        OAuthApp client = startScribe();
        assertThat(browser.open(client.link(SCOPES)).press("Allow").refused(503))
                .contains("Several Interfaces", "wiki", "rival");

        sepia.ok("update", "scribe", "--consume", "wiki=" + rival, "--yes");
        client.signIn(browser, SCOPES);
        String path = "/interfaces/" + rival;
        String consumed = kim.api()
                .list(path + "/bindings", "bindings")
                .getLast()
                .at("/spec/subjectRef/id")
                .asString();
        assertThat(consumed).startsWith("tsub_");

        kim.api()
                .withHeader("If-Match", kim.api().get(path).header("ETag"))
                .delete(path)
                .ok();
        assertThat(browser.open(client.link(SCOPES)).refused(503))
                .contains("rival", "not available as it was reviewed");
    }

    /** The shared installation has a managed domain, so the address that is a default elsewhere has to be given. */
    private OAuthApp startScribe() throws IOException {
        sepia.ok("install", scribe.folder, "--var", "url=" + scribe.url(), "--yes");
        String capsule = kim.api().list(kim.path() + "/capsules", "capsules").stream()
                .filter(found -> found.get("name").asString().equals("scribe"))
                .findFirst()
                .orElseThrow()
                .get("id")
                .asString();
        String[] arguments = kim.outputs(capsule)
                .get("start_command")
                .asString()
                .replace("node server.mjs ", "")
                .split(" ", -1);
        scribe.start(arguments);
        return new OAuthApp(kim.api().url(), arguments[2], null, scribe.url() + "/callback");
    }

    private String page(String name) {
        return browser.open(sepia.ok("apps", "open", name, "--id", name).strip())
                .ok()
                .text();
    }

    private List<String> usable(Api caller) {
        return caller.list("/interfaces?permission=mcp.invoke&workspaceId=" + kim.workspaceId(), "interfaces").stream()
                .map(found -> found.at("/metadata/name").asString())
                .toList();
    }

    private JsonNode call(Api caller, String tool) {
        return caller.post(
                        "/mcp" + kim.path(),
                        Map.of("jsonrpc", "2.0", "id", 1, "method", "tools/call", "params", Map.of("name", tool)))
                .ok();
    }
}
