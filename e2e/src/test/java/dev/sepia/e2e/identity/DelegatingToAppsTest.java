package dev.sepia.e2e.identity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.credential.Traces;
import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.Browser.Page;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.OAuthApp;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.Team;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A person lets an app act for them in one Workspace, and for no longer than they wish. */
class DelegatingToAppsTest {
    private static final Map<String, String> EVERYTHING = Map.of("scope", OAuthApp.APP_SCOPES);

    private final Team kim = DevStack.shared().newTeam().join("admin");
    private final Browser browser = Browser.signedInAs(kim);
    private final OAuthApp app = OAuthApp.registered(kim.operator());

    @Test
    void thePersonChoosesTheOneWorkspaceThatTheTokenOpens() {
        Team other = DevStack.shared().newTeam();
        other.api()
                .post(other.path() + "/members", Map.of("subject", kim.principalId(), "role", "owner"))
                .ok();
        String foreign = DevStack.shared().newTeam().workspaceId();

        Page consent = browser.open(app.link(EVERYTHING)).ok();
        assertThat(consent.text()).contains("Connect Planner?", "See your email address", OAuthApp.CALLBACK);
        consent.press("Allow", Map.of("workspace_id", foreign)).refused(403);
        String code = app.answer(consent.press("Allow", Map.of("workspace_id", other.workspaceId())))
                .get("code");
        Api api = app.api(app.redeem(code).ok());

        assertThat(api.list("/workspaces", "workspaces"))
                .singleElement()
                .extracting(it -> it.get("id").asString())
                .isEqualTo(other.workspaceId());
        api.get(kim.path()).refused(404);
        assertThat(api.get(other.path() + "/members").ok().toString()).doesNotContain("@example.test");
        browser.open(app.link(Map.of("scope", "capsules:read", "workspace_id", foreign)))
                .refused(403);
    }

    @Test
    void consentIsRememberedUntilThePersonDisconnectsTheApp() {
        var reading = Map.of("scope", "openid capsules:read", "workspace_id", kim.workspaceId());
        assertThat(app.answer(browser.open(app.link(reading)).press("Deny")))
                .containsEntry("error", "access_denied")
                .doesNotContainKey("code");
        JsonNode first = app.signIn(browser, reading);
        JsonNode second = app.redeem(app.answer(browser.open(app.link(reading))).get("code"))
                .ok();
        assertThat(second.has("refresh_token")).isFalse();
        browser.open(app.link(Map.of("scope", "capsules:write", "workspace_id", kim.workspaceId())))
                .ok();

        browser.open("/account").press("Disconnect").ok();
        app.api(first).get(kim.path()).refused(401);
        app.api(second).get(kim.path()).refused(401);
        browser.open(app.link(reading)).ok();
    }

    @Test
    void aRefreshTokenWorksOnceAndItsReuseEndsTheGrant() {
        JsonNode first = app.signIn(browser, EVERYTHING);
        JsonNode second = app.refresh(first).ok();
        assertThat(second.get("refresh_token")).isNotEqualTo(first.get("refresh_token"));
        app.api(second).get(kim.path()).ok();

        assertError(app.refresh(first), 400, "invalid_grant");
        app.api(second).get(kim.path()).refused(401);
        assertError(app.refresh(second), 400, "invalid_grant");
        assertThat(kim.api().get(kim.path() + "/activity").text()).contains("token_reused");

        JsonNode raced = app.signIn(browser, EVERYTHING);
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            var statuses = Stream.generate(() -> CompletableFuture.supplyAsync(
                            () -> app.refresh(raced).status(), threads))
                    .limit(6)
                    .toList();
            assertThat(statuses.stream().map(CompletableFuture::join))
                    .containsOnly(200, 400)
                    .containsOnlyOnce(200);
        }
    }

    @Test
    void aCodeWorksOnceForItsClientWithItsVerifier() {
        String code =
                app.answer(browser.open(app.link(EVERYTHING)).press("Allow")).get("code");
        var form = Map.of("grant_type", "authorization_code", "code", code, "redirect_uri", app.redirectUri());
        assertError(app.post("/oauth/token", form), 400, "invalid_grant");
        assertError(
                new OAuthApp(app.sepia(), app.clientId(), null, app.redirectUri()).redeem(code), 401, "invalid_client");
        assertError(
                new OAuthApp(app.sepia(), app.clientId(), "wrong", app.redirectUri()).redeem(code),
                401,
                "invalid_client");

        JsonNode tokens = app.redeem(code).ok();
        assertError(
                new OAuthApp(app.sepia(), app.clientId(), null, app.redirectUri()).refresh(tokens),
                401,
                "invalid_client");
        assertError(OAuthApp.selfRegistered(app.sepia()).refresh(tokens), 400, "invalid_grant");
        app.api(tokens).get(kim.path()).ok();
        app.api(tokens)
                .as(tokens.get("refresh_token").asString())
                .get(kim.path())
                .refused(401);

        assertError(app.redeem(code), 400, "invalid_grant");
        app.api(tokens).get(kim.path()).refused(401);
    }

    @Test
    void aWrongRequestNeverSendsTheBrowserToAnAddressOfItsChoosing() {
        browser.open(app.link(Map.of("scope", "openid", "redirect_uri", "https://other.example.test/callback")))
                .refused(400);
        assertThat(browser.open(app.link(Map.of("client_id", "unknown"))).refused(400))
                .contains("does not know");
        browser.open(app.link(EVERYTHING) + "&nonce=1&nonce=2").refused(400);
        assertThat(app.answer(browser.open(app.link(Map.of("scope", "admin")))))
                .containsEntry("error", "invalid_scope");
        assertThat(app.answer(browser.open(app.link(Map.of("scope", "openid", "code_challenge", "")))))
                .containsEntry("error", "invalid_request");
        assertThat(app.answer(new Browser(app.sepia()).open(app.link(Map.of("scope", "openid", "prompt", "none")))))
                .containsEntry("error", "login_required");

        Page consent = browser.open(app.link(EVERYTHING));
        String answer = Browser.encode(Map.of(
                "client_id", app.clientId(),
                "scope", "openid",
                "state", consent.html().select("[name=state]").val()));
        Browser.signedInAs(kim.join("viewer"))
                .send("POST", "/oauth/authorize", answer)
                .refused(400);
    }

    @Test
    void aTokenTellsAndOpensOnlyWhatItsScopesSay() {
        JsonNode identity = app.signIn(browser, Map.of("scope", "openid"));
        assertThat(app.userInfo(app.api(identity).token()).ok().propertyNames()).containsExactly("sub");
        app.api(identity).get("/me").refused(401);

        JsonNode tokens = app.signIn(browser, EVERYTHING);
        JsonNode narrowed = app.post(
                        "/oauth/token",
                        Map.of(
                                "grant_type", "refresh_token",
                                "scope", "capsules:read",
                                "refresh_token", tokens.get("refresh_token").asString()))
                .ok();
        app.api(narrowed).patch(kim.path(), Map.of("displayName", "Mine")).refused(403);
        app.api(app.refresh(narrowed).ok())
                .patch(kim.path(), Map.of("displayName", "Mine"))
                .ok();
    }

    @Test
    void revocationAndRemovalHoldAtOnce() {
        JsonNode revoked = app.signIn(browser, EVERYTHING);
        var introspection = Map.of("token", app.api(revoked).token());
        assertThat(app.post("/oauth/introspect", introspection).ok("sub").asString())
                .isEqualTo(kim.principalId());
        assertThat(OAuthApp.registered(kim.operator())
                        .post("/oauth/introspect", introspection)
                        .text())
                .isEqualTo("{\"active\":false}");
        OAuthApp secretless = OAuthApp.selfRegistered(app.sepia());
        assertError(secretless.post("/oauth/introspect", introspection), 401, "invalid_client");
        var likeARefresh = Map.of("token", app.api(revoked).token(), "grant_type", "refresh_token");
        assertError(secretless.post("/oauth/introspect", likeARefresh), 400, "invalid_client");
        assertThat(app.post(
                                "/oauth/revoke",
                                Map.of("token", revoked.get("refresh_token").asString()))
                        .status())
                .isEqualTo(200);
        assertThat(app.post("/oauth/introspect", introspection).ok("active").asBoolean())
                .isFalse();

        JsonNode tokens = app.signIn(browser, EVERYTHING);
        kim.operator().delete(kim.path() + "/members/" + kim.principalId()).ok();
        kim.api().get(kim.path()).refused(404);
        kim.operator()
                .post(kim.path() + "/members", Map.of("subject", kim.principalId(), "role", "admin"))
                .ok();
        app.api(tokens).get(kim.path()).refused(401);
        assertThat(app.userInfo(app.api(tokens).token()).header("WWW-Authenticate"))
                .contains("invalid_token");
        assertError(app.refresh(tokens), 400, "invalid_grant");
    }

    @Test
    void nothingThatSignsAnyoneInIsInTheLedgerOrALog() throws Exception {
        String code =
                app.answer(browser.open(app.link(EVERYTHING)).press("Allow")).get("code");
        JsonNode first = app.redeem(code).ok();
        JsonNode second = app.refresh(first).ok();
        new Team(app.api(second), kim.workspaceId(), kim.principalId(), kim.operator())
                .install("greeter", Modules.of(Modules.GREETER).url(), Map.of());
        String link = kim.api()
                .post(kim.path() + "/invitations", Map.of("email", "ada@example.test", "role", "viewer"))
                .ok("url")
                .asString();
        browser.open(link).ok();

        var secrets = new ArrayList<>(
                List.of(code, app.secret(), Browser.PASSWORD, kim.api().token()));
        Stream.of(link, browser.cookie()).forEach(text -> secrets.add(text.substring(text.indexOf('=') + 1)));
        for (String name : List.of("access_token", "refresh_token", "id_token")) {
            Stream.of(first, second)
                    .forEach(tokens -> secrets.add(tokens.required(name).asString()));
        }
        new Traces(DevStack.shared(), kim).assertAbsent(secrets.toArray(String[]::new));
    }

    static void assertError(Reply reply, int status, String error) {
        assertThat(reply.status()).as(reply.text()).isEqualTo(status);
        assertThat(reply.json().path("error").asString()).isEqualTo(error);
    }
}
