package dev.sepia.e2e.identity;

import static dev.sepia.e2e.identity.DelegatingToAppsTest.assertError;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.core.json.Json;
import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.Browser.Page;
import dev.sepia.e2e.stack.CountingMcpServer;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.Node;
import dev.sepia.e2e.stack.OAuthApp;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import tools.jackson.databind.JsonNode;

/** An MCP client that is given only the gateway's URL finds the issuer, describes itself, and gets a token for that URL alone. */
@Timeout(value = 3, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class McpClientSignsInTest {
    private static final Map<String, ?> LIST_TOOLS = Map.of("jsonrpc", "2.0", "id", 1, "method", "tools/list");

    private final Team team = DevStack.shared().newTeam();
    private final Team kim = team.join("viewer");
    private final Browser browser = Browser.signedInAs(kim);
    private final URI sepia = team.api().url();
    private final String gateway = "/mcp" + team.path();

    @AutoClose
    private final Site site = new Site();

    @AutoClose
    private final CountingMcpServer tools;

    McpClientSignsInTest() throws IOException {
        tools = new CountingMcpServer();
    }

    @Test
    void theOfficialClientRegistersSignsInCallsAToolAndRefreshes() throws IOException {
        grantTools();
        JsonNode outcome = connect("This app chose its own name", sepia + gateway);

        assertThat(outcome.get("tool").asString()).isEqualTo("counter__count");
        assertThat(outcome.get("results").toString()).isEqualTo("[\"call 1\",\"call 2\"]");
        assertThat(kim.api().as(outcome.get("token").asString()).get("/me").refused(401))
                .contains("meant for this route");
    }

    @Test
    void theOfficialClientSignsInToOneServerWithAMetadataDocument() throws IOException {
        String id = site.url("/agent.json");
        site.serve(
                "/agent.json",
                _ -> Map.of(
                        "client_id",
                        id,
                        "client_name",
                        "Story agent",
                        "redirect_uris",
                        List.of("http://localhost/callback")));
        JsonNode outcome = connect(id, sepia + "/mcp/interfaces/" + grantTools() + "/", id);

        assertThat(outcome.get("clientId").asString()).isEqualTo(id);
        assertThat(outcome.get("tool").asString()).isEqualTo("count");
        assertThat(tools.calls()).isEqualTo(2);
        kim.api().as(outcome.get("token").asString()).post(gateway, LIST_TOOLS).refused(401);
    }

    @Test
    void aClientThatNobodyVouchesForGetsTheGatewayAloneAndIsAskedAboutEachTime() {
        OAuthApp agent = OAuthApp.selfRegistered(sepia);
        var greedy = Map.of("scope", "openid capsules:write admin");
        JsonNode tokens = agent.signIn(browser, greedy);

        assertThat(tokens.get("scope").asString().split(" ", -1))
                .containsExactlyInAnyOrder("mcp.invoke", "offline_access");
        agent.api(tokens).post(gateway, LIST_TOOLS).ok("result");
        agent.api(tokens).get(team.path()).refused(401);
        assertThat(agent.userInfo(agent.api(tokens).token()).status()).isEqualTo(401);
        browser.open(agent.link(Map.of("resource", sepia + gateway))).ok();

        String elsewhere = sepia + "/mcp" + DevStack.shared().newTeam().path();
        browser.open(agent.link(Map.of("resource", elsewhere))).refused(403);
        assertThat(browser.open(agent.link(Map.of("resource", sepia + "/api/v1")))
                        .refused(400))
                .contains("invalid_target");
        var moved = Map.of(
                "grant_type",
                "refresh_token",
                "refresh_token",
                tokens.get("refresh_token").asString(),
                "resource",
                elsewhere);
        assertError(agent.post("/oauth/token", moved), 400, "invalid_target");
        agent.refresh(tokens).ok();
    }

    @Test
    void registrationTakesAnAppsOwnSchemeAndNothingThatABrowserWouldRun() {
        String own = "editor://sepia.extension/callback";
        JsonNode client = OAuthApp.register(
                        sepia,
                        Map.of("redirect_uris", List.of(own), "token_endpoint_auth_method", "client_secret_post"))
                .ok();
        var editor = new OAuthApp(
                sepia,
                client.get("client_id").asString(),
                client.get("client_secret").asString(),
                own);
        editor.api(editor.signIn(browser, Map.of("resource", sepia + gateway)))
                .post(gateway, LIST_TOOLS)
                .ok();

        for (String uri : List.of(
                "javascript://x/%0Aalert(1)",
                "data:text/html,x", "http://app.example.test/", "https://a.test/#x", "https://*.test/", "/callback")) {
            assertError(OAuthApp.register(sepia, Map.of("redirect_uris", List.of(uri))), 400, "invalid_redirect_uri");
        }
        for (Object body :
                List.of("", "null", "[", Map.of("redirect_uris", List.of(own), "logo_uri", "x".repeat(20_000)))) {
            assertError(OAuthApp.register(sepia, body), 400, "invalid_client_metadata");
        }
    }

    @Test
    void aMetadataDocumentIsFetchedOnlyForSomeoneSignedInAndMustBeItsOwn() {
        site.serve(
                "/other.json",
                _ -> Map.of("client_id", site.url("/agent.json"), "redirect_uris", List.of(OAuthApp.CALLBACK)));
        site.serve("/large.json", _ -> Map.of("client_id", site.url("/large.json"), "client_name", "x".repeat(20_000)));

        assertThat(new Browser(sepia).open(linkOf(site.url("/other.json"))).path())
                .isEqualTo("/sign-in");
        assertThat(site.requested).isEmpty();
        assertThat(browser.open(linkOf(site.url("/other.json"))).refused(400)).contains("must be that very URL");
        assertThat(browser.open(linkOf(site.url("/large.json"))).refused(400)).contains("bytes long at most");
        assertThat(browser.open(linkOf(site.url("/moved.json"))).refused(400)).contains("HTTP 302");
        assertThat(browser.open(linkOf(site.url("/a/../other.json"))).refused(400))
                .contains("a host and a path");
        assertThat(site.requested).containsExactly("/other.json", "/large.json", "/moved.json");
    }

    private String linkOf(String clientId) {
        return new OAuthApp(sepia, clientId, null, OAuthApp.CALLBACK).link(Map.of());
    }

    /** The person is not signed in when the client sends them to Sepia. */
    private JsonNode connect(String notice, String... arguments) throws IOException {
        Process client = Node.command(Node.script("signing-in-client.mjs"), arguments)
                .redirectErrorStream(true)
                .start();
        try (var output = client.inputReader(UTF_8);
                var input = client.outputWriter(UTF_8)) {
            String link = output.readLine();
            assertThat(link)
                    .as(() -> output.lines().collect(Collectors.joining("\n")))
                    .startsWith(sepia + "/oauth/authorize?");
            var person = new Browser(sepia);
            Page consent = person.signIn(person.open(link), Browser.emailOf(kim), Browser.PASSWORD)
                    .ok();
            assertThat(consent.text()).contains("Connect Story agent?", notice);
            input.write(consent.press("Allow").leavesFor() + "\n");
            input.flush();
            String outcome = output.lines().collect(Collectors.joining("\n"));
            assertThat(outcome).startsWith("{");
            return Json.MAPPER.readTree(outcome);
        } finally {
            client.destroy();
        }
    }

    /** Returns the Interface's id. */
    private String grantTools() {
        String module = "output \"url\" { value = \"" + tools.endpoint() + "\" }";
        JsonNode config = Json.MAPPER.readTree("""
                {"interfaceBlueprints": [{"key": "tools", "name": "counter",
                  "spec": {"type": "mcp.server", "version": "2025-11-25", "document": {"transport": "streamable-http"},
                    "inputs": {"endpoint": {"source": "capsule_output", "outputName": "url"}}, "access": {"visibility": "private"}},
                  "bindings": [{"key": "kim", "subjectRef": {"kind": "Principal", "id": "%s"},
                    "permissions": ["mcp.invoke"], "delivery": {"type": "none"}}]}]}""".formatted(kim.principalId()));
        team.install("counter", Modules.of(module).url(), Map.of("installConfig", config));
        return team.api()
                .get("/interfaces?workspaceId=" + team.workspaceId())
                .ok()
                .at("/interfaces/0/metadata/id")
                .asString();
    }
}
