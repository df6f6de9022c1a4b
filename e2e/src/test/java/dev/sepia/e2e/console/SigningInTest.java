package dev.sepia.e2e.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.OAuthApp;
import dev.sepia.e2e.stack.Team;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SigningInTest {
    private final Team kim = DevStack.shared().newTeam().join("admin");

    @Test
    void leadsToThePageThatWasAskedForAndToEachOfOnesWorkspaces() {
        Team other = DevStack.shared().newTeam();
        other.api().patch(other.path(), Map.of("displayName", Tab.MARKUP)).ok();
        other.api()
                .post(other.path() + "/members", Map.of("subject", kim.principalId(), "role", "viewer"))
                .ok();
        Browser.signedInAs(kim);

        try (var tab = new Tab(kim)) {
            tab.open("/open").shows("Sign in").look("sign-in");
            tab.fill("Email address", Browser.emailOf(kim)).fill("Password", "not the password");
            tab.press("Sign in");
            assertThat(tab.page().locator("[role=alert]")).isVisible();
            tab.look("sign-in-refused").fill("Password", Browser.PASSWORD).press("Sign in");
            tab.shows("No app opens files for you yet").look("open-with-empty");
            assertThat(tab.page().evaluate("typeof htmx")).isEqualTo("object");
            tab.follow("Launcher")
                    .shows("No apps for you yet", "Install from Git")
                    .look("apps-empty");

            tab.page().locator(".switcher summary").press("Enter");
            tab.follow(Tab.MARKUP);
            assertThat(tab.page().locator(".switcher summary")).hasText(Tab.MARKUP);
            assertThat(tab.main()).not().containsText("Install from Git");

            tab.follow("Kim").shows("Connected apps").look("account").press("Sign out");
            tab.shows("Email address").open("").shows("Email address");
        }
    }

    @Test
    void anInvitedPersonSetsAPasswordAndAllowsAnApp() {
        String email = "new-" + Browser.emailOf(kim);
        String invitation = kim.api()
                .post(kim.path() + "/invitations", Map.of("email", email, "role", "member"))
                .ok("url")
                .asString();
        var app = OAuthApp.registered(kim.operator());

        try (var tab = new Tab(kim)) {
            tab.page().navigate(invitation);
            tab.look("welcome").fill("Your name", Tab.MARKUP).fill("New password", Browser.PASSWORD);
            tab.press("Set up my account").shows("No apps for you yet");

            tab.page().navigate(app.link(Map.of("scope", OAuthApp.APP_SCOPES)));
            tab.shows("Connect Planner?", Tab.MARKUP).look("consent");
            String answer = tab.page()
                    .waitForRequest(request -> request.url().startsWith(OAuthApp.CALLBACK), () -> tab.press("Allow"))
                    .url();
            app.redeem(Browser.decode(URI.create(answer).getRawQuery()).get("code"))
                    .ok();

            // The app has no server. Its error page would interrupt the next navigation.
            tab.page().waitForCondition(() -> tab.page().url().startsWith("chrome-error:"));
            tab.open("/settings/tokens").shows("You have no tokens").look("tokens-empty");
            tab.page().navigate("/account");
            tab.shows("Planner").look("account-full").press("Disconnect").shows("once you have allowed it");
        }
    }

    @Test
    void someoneWithAnAccountAndNoWorkspaceSignsInToAcceptAnInvitation() {
        Browser.signedInAs(kim);
        kim.operator().delete(kim.path() + "/members/" + kim.principalId()).ok();
        Team other = DevStack.shared().newTeam();
        String invitation = other.api()
                .post(other.path() + "/invitations", Map.of("email", Browser.emailOf(kim), "role", "viewer"))
                .ok("url")
                .asString();

        try (var tab = new Tab(other)) {
            tab.page().navigate(invitation);
            tab.shows("is invited with the role viewer").look("welcome-sign-in").follow("Sign in to accept");
            tab.fill("Email address", Browser.emailOf(kim))
                    .fill("Password", Browser.PASSWORD)
                    .press("Sign in");
            tab.shows("Continue").look("welcome-accept");

            tab.open("").shows("That did not work").look("not-found").follow("Go to the start page");
            tab.shows("Ask an admin to add you").look("account-empty").page().navigate(invitation);
            assertThat(tab.button("Continue")).isFocused();
            tab.page().keyboard().press("Enter");
            tab.shows("No apps for you yet").page().keyboard().press("Tab");
            assertThat(tab.page().getByText("Skip to the content")).isFocused();

            tab.page().navigate(invitation);
            tab.shows("This link has been used").look("welcome-used");
        }
    }
}
