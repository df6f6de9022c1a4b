package dev.sepia.e2e.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Team;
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
}
