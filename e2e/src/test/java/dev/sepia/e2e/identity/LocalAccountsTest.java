package dev.sepia.e2e.identity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.Browser.Page;
import dev.sepia.e2e.stack.Cli;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.OAuthApp;
import dev.sepia.e2e.stack.Team;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** People join by invitation, sign in with a password, and lose their session with their standing. */
class LocalAccountsTest {
    private final Team team = DevStack.shared().newTeam();
    private final String email = UUID.randomUUID() + "@example.test";

    @Test
    void devPrintsALinkThatSignsItsOperatorInOnce() {
        DevStack.shared()
                .process()
                .awaitUntil(() -> DevStack.shared().process().output().contains("Temporal UI"));
        Matcher printed = Pattern.compile("http\\S+/welcome\\S+")
                .matcher(DevStack.shared().process().output());
        assertThat(printed.find()).isTrue();
        // A mail scanner or a link preview does not use it up.
        newBrowser().open(printed.group()).ok();

        Browser browser = newBrowser();
        browser.open(printed.group()).press("Continue").ok();
        assertThat(browser.open("/account").ok().text()).contains(team.principalId());
        assertThat(newBrowser().open(printed.group()).refused(404)).contains("has been used");
    }

    @Test
    void anInvitedPersonChoosesAPasswordAndSignsInAgain() {
        String link = invite(team, " " + email.toUpperCase(Locale.ROOT) + "\r\n", "member");
        Browser browser = newBrowser();
        Page tooShort =
                browser.open(link).press("Set up my account", Map.of("name", "<b>Ada</b>", "password", "short"));
        assertThat(tooShort.refused(400)).contains("at least 12 characters");
        tooShort.press(
                        "Set up my account",
                        Map.of("password", "caf\u00e9 au lait, please", "email", "other@example.test"))
                .ok();

        Page account = browser.open("/account").ok();
        assertThat(account.html().select("h1").text()).isEqualTo("<b>Ada</b>");
        assertThat(account.text()).contains(email, "as member");
        newBrowser().open(link).refused(404);

        Browser oldCookie = browser.copy(team.api().url());
        Page form = account.press("Sign out");
        assertThat(isSignedIn(oldCookie)).isFalse();
        assertThat(browser.signIn(form, email, "another password").refused(401))
                .isEqualTo(browser.signIn(form, "nobody@example.test", "another password")
                        .refused(401));
        Browser cookieOfStranger = browser.copy(team.api().url());
        browser.signIn(form, email.toUpperCase(Locale.ROOT), "cafe\u0301 au lait, please")
                .ok();
        assertThat(isSignedIn(browser)).isTrue();
        assertThat(isSignedIn(cookieOfStranger)).isFalse();
    }

    @Test
    void anInvitationOfAnExistingAccountNeedsThatAccountsSignIn() {
        Team kim = DevStack.shared().newTeam().join("viewer");
        Browser.signedInAs(kim);
        String link = invite(team, Browser.emailOf(kim), "admin");

        Browser someoneElse = Browser.signedInAs(team.join("viewer"));
        String code = link.substring(link.indexOf("code="));
        String csrf = "_csrf="
                + someoneElse.open("/account").html().select("[name=_csrf]").val();
        assertThat(someoneElse
                        .send("POST", "/welcome/accept", code + "&" + csrf)
                        .refused(403))
                .contains("This invitation is for");
        assertThat(someoneElse
                        .send(
                                "POST",
                                "/welcome/password",
                                code + "&" + csrf + "&name=x&email=&password=twelve-characters")
                        .refused(409))
                .contains("already");

        Browser browser = newBrowser();
        assertThat(browser.open(link).text()).contains("Sign in to accept");
        browser.signIn(browser.open("/sign-in"), Browser.emailOf(kim), Browser.PASSWORD)
                .press("Continue")
                .ok();
        kim.api().get(team.path() + "/invitations").ok();
    }

    @Test
    void anInvitationGivesNoMoreThanItsAuthorStillCan() {
        Team admin = team.join("admin");
        admin.api()
                .post(team.path() + "/invitations", Map.of("email", email, "role", "owner"))
                .refused(403);
        String withdrawn = invite(admin, "first@example.test", "viewer");
        String orphaned = invite(admin, email, "admin");

        new Cli(admin).ok("members", "withdraw", "First@example.test");
        newBrowser().open(withdrawn).refused(404);
        newBrowser().open(orphaned).ok();
        new Cli(team).ok("members", "role", admin.principalId(), "Member");
        newBrowser().open(orphaned).refused(404);
    }

    @Test
    void onlyAnAddressThatAnOperatorInvitedCanBeAddedByAddress() {
        String unverified = "unverified-" + email;
        for (String link : List.of(invite(team, email, "viewer"), invite(team.join("admin"), unverified, "viewer"))) {
            newBrowser()
                    .open(link)
                    .press("Set up my account", Map.of("name", "Ada", "password", Browser.PASSWORD))
                    .ok();
        }
        var other = new Cli(DevStack.shared().newTeam());

        assertThat(other.run("members", "add", unverified).err()).contains("Invite the person instead");
        assertThat(other.ok("members", "add", email, "--role", "admin")).contains("Ada has the role admin");
        assertThat(other.ok("members", "list")).contains(email);
        other.ok("members", "remove", email);
        assertThat(other.ok("members", "list")).doesNotContain(email);
    }

    @Test
    void anOperatorsSetupLinkTakesTheAccountAndItsTokensFromWhoeverHadThem() {
        Team kim = team.join("viewer");
        Browser before = Browser.signedInAs(kim);
        OAuthApp app = OAuthApp.registered(team.operator());
        Api delegated = app.api(app.signIn(before, Map.of("scope", "capsules:read")));
        kim.api().get(kim.path()).ok();
        delegated.get(kim.path()).ok();

        Browser after = Browser.signedInAs(kim);

        assertThat(List.of(before, after)).map(LocalAccountsTest::isSignedIn).containsExactly(false, true);
        kim.api().get(kim.path()).refused(401);
        delegated.get(kim.path()).refused(401);
    }

    @Test
    void guessingIsThrottledWithoutLockingThePersonOut() {
        Team kim = team.join("viewer");
        Browser.signedInAs(kim);
        Browser guesser = newBrowser();
        Page form = guesser.open("/sign-in");

        assertThat(IntStream.range(0, 14)
                        .parallel()
                        .mapToObj(guess -> guesser.signIn(form, Browser.emailOf(kim), "guess " + guess)
                                .status()))
                .containsOnly(401, 429)
                .filteredOn(status -> status == 401)
                .hasSize(10);
        Browser.Page throttled = guesser.signIn(form, Browser.emailOf(kim), Browser.PASSWORD);
        assertThat(throttled.headers().firstValue("Retry-After")).contains("900");
        assertThat(throttled.refused(429)).contains("Too many attempts");

        Browser browser = newBrowser();
        browser.signIn(browser.open("/sign-in"), Browser.emailOf(kim), Browser.PASSWORD)
                .ok();
    }

    @Test
    void aSessionFollowsTheLedgerAndEndsWithThePassword() {
        Team kim = team.join("admin");
        Browser laptop = Browser.signedInAs(kim);
        Browser phone = newBrowser();
        phone.signIn(phone.open("/account"), Browser.emailOf(kim), Browser.PASSWORD)
                .ok();

        team.api().delete(team.path() + "/members/" + kim.principalId()).ok();
        assertThat(phone.open("/account").text()).contains("None yet").doesNotContain("as admin");

        Page account = laptop.open("/account");
        account.press("Change password", Map.of("current", "not the password", "password", "a different password"))
                .refused(401);
        account.press("Change password", Map.of("current", Browser.PASSWORD, "password", "a different password"))
                .ok();
        assertThat(isSignedIn(phone)).isFalse();
        assertThat(isSignedIn(laptop)).isTrue();

        team.operator()
                .patch("/principals/" + kim.principalId(), Map.of("disabled", true))
                .ok();
        assertThat(laptop.signIn(laptop.open("/account"), Browser.emailOf(kim), "a different password")
                        .refused(403))
                .contains("disabled");
        kim.api().get("/me").refused(401);
    }

    @Test
    void pagesNeedTheirCsrfTokenAndAllowNoInlineScript() {
        Browser browser = Browser.signedInAs(team.join("viewer"));
        assertThat(browser.send("POST", "/sign-out", "").refused(403)).contains("expired");

        Page account = browser.open("/account").ok();
        assertThat(account.headers().firstValue("Content-Security-Policy").orElseThrow())
                .contains("default-src 'none'", "frame-ancestors 'none'")
                .doesNotContain("unsafe");
        assertThat(account.html().select("style, [style], script:not([src])")).isEmpty();
        newBrowser()
                .open(account.html().select("link[rel=stylesheet]").attr("href"))
                .ok();
        assertThat(newBrowser()
                        .open("/sign-in")
                        .headers()
                        .firstValue("Set-Cookie")
                        .orElseThrow())
                .contains("HttpOnly", "SameSite=Lax");
    }

    @Test
    void aFloodOfVisitorsEndsOldSignInFormsAndNoSignIn() throws SQLException {
        Browser signedIn = Browser.signedInAs(team.join("viewer"));
        Browser visitor = newBrowser();
        Page form = visitor.open("/sign-in").ok();

        try (var database = DevStack.shared().database();
                var sql = database.createStatement()) {
            sql.execute("""
            insert into spring_session
            select 'flood-' || n, 'flood-' || n, 0, 0, 0, 9e15 from generate_series(1, 50000) n;
            delete from spring_session where primary_id like 'flood-%'""");
        }

        assertThat(visitor.signIn(form, email, Browser.PASSWORD).refused(403)).contains("expired");
        assertThat(isSignedIn(signedIn)).isTrue();
    }

    private static String invite(Team author, String email, String role) {
        return new Cli(author).ok("members", "invite", email, "--role", role).strip();
    }

    private static boolean isSignedIn(Browser browser) {
        return browser.open("/account").ok().path().equals("/account");
    }

    private Browser newBrowser() {
        return new Browser(team.api().url());
    }
}
