package dev.sepia.e2e.identity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.console.Tab;
import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.Browser.Page;
import dev.sepia.e2e.stack.Cluster;
import dev.sepia.e2e.stack.Team;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A production server whose people sign in at an OpenID Connect provider. */
class SingleSignOnTest {
    private static final TestProvider PROVIDER = new TestProvider();
    private static Cluster.Server server;

    private final Team team =
            Team.create(new Api(server.url(), Cluster.shared().operator().token()));
    private final String email = UUID.randomUUID() + "@example.test";
    private final Map<String, Object> ada = person(email);

    @BeforeAll
    static void startAServerWithAProvider() {
        server = Cluster.shared()
                .startServer(url -> Map.of(
                        "SEPIA_PUBLIC_URL",
                        url.toString(),
                        "SEPIA_OIDC_ISSUER",
                        PROVIDER.issuer(),
                        "SEPIA_OIDC_CLIENT_ID",
                        TestProvider.CLIENT_ID,
                        "SEPIA_OIDC_CLIENT_SECRET",
                        "secret-at-provider",
                        "SEPIA_OIDC_DOMAINS",
                        "Staff.example.test"));
    }

    @AfterAll
    static void stopIt() throws InterruptedException {
        server.process().close();
    }

    @Test
    void theFirstOwnersLinkTiesTheOperatorToAnIdentity() {
        String link = URI.create(Cluster.shared().firstOwnerLink()).getRawQuery();
        Browser browser = new Browser(server.url());
        PROVIDER.signIn(browser, browser.open("/welcome?" + link).press("Continue with single sign-on"), ada)
                .ok();

        assertThat(signIn(ada).ok().text()).contains(team.principalId(), email);
        new Browser(server.url()).open("/welcome?" + link).refused(404);
    }

    @Test
    void onlyTheInvitedPersonGetsInAndIsKnownBySubjectFromThenOn() {
        assertThat(signIn(ada).refused(403)).contains("has no account here");
        String link = team.api()
                .post(team.path() + "/invitations", Map.of("email", email, "role", "admin"))
                .ok("url")
                .asString();
        assertThat(follow(link, person("other-" + email)).refused(403)).contains("This invitation is for");
        follow(link, ada).ok();

        assertThat(signIn(with(ada, "email", "renamed@example.test")).ok().text())
                .contains("as admin");
        signIn(with(ada, "sub", "a successor with the same address")).refused(403);
    }

    @Test
    void thePagesOfferTheProviderAndAskForNoPassword() {
        String link = team.api()
                .post(team.path() + "/invitations", Map.of("email", email, "role", "member"))
                .ok("url")
                .asString();
        try (var tab = new Tab(team)) {
            tab.open("").shows("Continue with single sign-on").look("sign-in-provider");
            assertThat(tab.page().getByLabel("Password").count()).isZero();
            tab.page().navigate(link);
            tab.shows(email, "Continue with single sign-on").look("welcome-provider");
            assertThat(tab.page().getByLabel("Password").count()).isZero();
        }
    }

    @Test
    void aVerifiedAddressOfAnAllowedDomainNeedsNoInvitationAndGetsNoWorkspace() {
        Map<String, Object> colleague = person(UUID.randomUUID() + "@staff.example.test");
        signIn(with(colleague, "email_verified", false)).refused(403);
        assertThat(signIn(colleague).ok().text()).contains("None yet");

        team.api()
                .post(team.path() + "/members", Map.of("email", colleague.get("email"), "role", "member"))
                .ok();
        assertThat(signIn(colleague).text()).contains("as member");
        assertThat(signIn(with(colleague, "sub", "someone else")).refused(409)).contains("already");
    }

    @Test
    void anIdTokenThatIsNotForThisSignInIsRefused() {
        Map<String, Object> colleague = person(UUID.randomUUID() + "@staff.example.test");
        for (String claim : List.of("iss", "aud", "nonce")) {
            signIn(with(colleague, claim, "https://other.example.test")).refused(401);
        }
        Browser browser = new Browser(server.url());
        PROVIDER.signInWithUnpublishedKey(browser, browser.open("/sign-in/with/provider"), colleague)
                .refused(401);
        browser.open("/sign-in/callback?code=c&state=planted").refused(401);
        assertThat(browser.open("/account").path()).isEqualTo("/sign-in");
    }

    @ParameterizedTest
    @CsvSource({"/token,PT0.2S", "/keys,PT0S", "/userinfo,PT0S"})
    @Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aReplyThatNeverEndsFailsOneSignIn(String path, Duration pause) {
        Map<String, Object> colleague = person(UUID.randomUUID() + "@staff.example.test");
        PROVIDER.site.neverFinishOnce(path, pause);

        assertThat(signIn(colleague).refused(401)).contains("Signing in at the provider did not work");
        signIn(colleague).ok();
    }

    @Test
    void passwordsSetOnAnotherServerDoNotWorkHere() {
        Team kim = Cluster.shared().newTeam().join("viewer");
        Browser.signedInAs(kim);
        Browser browser = new Browser(server.url());
        String link = team.api()
                .put("/principals/" + kim.principalId() + "/setup-link", null)
                .ok("url")
                .asString();
        String csrf = browser.open(link).html().select("[name=_csrf]").val();

        String form =
                Browser.encode(Map.of("_csrf", csrf, "email", Browser.emailOf(kim), "password", Browser.PASSWORD));
        assertThat(browser.send("POST", "/sign-in", form).refused(403)).contains("no passwords");
    }

    /** Returns the account page, to which the person was heading. */
    private static Page signIn(Map<String, Object> person) {
        Browser browser = new Browser(server.url());
        return PROVIDER.signIn(
                browser,
                browser.open(browser.open("/account").html().select("a.button").attr("href")),
                person);
    }

    private static Page follow(String link, Map<String, Object> person) {
        Browser browser = new Browser(server.url());
        return PROVIDER.signIn(browser, browser.open(link).press("Continue with single sign-on"), person);
    }

    private static Map<String, Object> person(String email) {
        return Map.of("sub", UUID.randomUUID().toString(), "name", "Ada", "email", email, "email_verified", true);
    }

    private static Map<String, Object> with(Map<String, Object> person, String claim, Object value) {
        var changed = new HashMap<>(person);
        changed.put(claim, value);
        return changed;
    }
}
