package dev.sepia.e2e.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.sepia.e2e.console.Tab.MARKUP;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.microsoft.playwright.Locator;
import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Team;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Each page of the settings does what REST then reports. */
class SettingsTest {
    private static final String SECRET = "wJalrXUtnFEMIexampleKEY";

    private final Team team = DevStack.shared().newTeam();

    @Test
    void anAdminInvitesPromotesAndRemoves() {
        Team viewer = team.join("viewer");
        try (var tab = Tab.signedInAs(team.join("admin"))) {
            tab.open("/settings")
                    .look("members")
                    .follow("Invite someone")
                    .shows("No open invitations")
                    .look("invitations-empty");
            tab.fill("Email", "ada@example.test")
                    .press("Invite")
                    .shows("Hand this link to ada@example.test")
                    .look("invitations-full");
            String link = tab.main().locator(".copy code").textContent();
            assertThat(new Browser(team.api().url()).open(link).text()).contains("ada@example.test");
            tab.press("Withdraw").shows("No open invitations");

            tab.follow("Members").page().getByLabel("Role of viewer").selectOption("Member");
            row(tab, viewer.principalId()).getByText("Change").click();
            tab.shows("The role is now member.");
            assertThat(viewer.api().list(team.path() + "/members", "members"))
                    .extracting(member -> member.get("role").asString())
                    .containsExactlyInAnyOrder("owner", "admin", "member");
            tab.press("Remove").shows("Removed.");
            assertThat(viewer.api().get(team.path()).status()).isEqualTo(404);
        }
    }

    @Test
    void aTokenIsShownOnceAndEndsWhenRevoked() {
        try (var tab = Tab.signedInAs(team.join("viewer"))) {
            tab.open("/settings/tokens")
                    .look("tokens")
                    .fill("What it is for", "CI " + MARKUP)
                    .press("Create token")
                    .shows("CI " + MARKUP)
                    .look("tokens-new");
            Api ci = team.api().as(tab.main().locator(".copy code").textContent());
            ci.get(team.path()).ok();

            assertThat(tab.open("/settings/tokens").page().content()).doesNotContain(ci.token());
            row(tab, "CI ").getByText("Revoke").click();
            tab.shows("The token no longer works");
            assertThat(ci.get(team.path()).status()).isEqualTo(401);

            tab.follow("Plan policy")
                    .shows("Only an owner can change this policy")
                    .look("plan-policy-read");
            tab.open("/settings/credentials/new/aws-access_key").shows("needs the role admin");
        }
    }

    @Test
    void aCredentialIsStoredReplacedAndRevokedAndNeverShown() {
        try (var tab = Tab.signedInAs(team.join("admin"))) {
            tab.open("/settings/credentials")
                    .shows("No credentials")
                    .look("credentials-empty")
                    .page()
                    .getByText("Add a credential")
                    .click();
            tab.look("credentials-menu")
                    .follow("Amazon Web Services: access key")
                    .look("credential-aws");
            tab.fill("Name", "aws-prod")
                    .fill("AWS_ACCESS_KEY_ID", "AKIAEXAMPLE")
                    .fill("AWS_SECRET_ACCESS_KEY", SECRET)
                    .press("Store")
                    .shows("Stored aws-prod.");
            tab.open("/settings/credentials/new/generic-env")
                    .fill("Name", "AWS-prod")
                    .fill("Variable 1", "HCLOUD_TOKEN")
                    .fill("Value 1", SECRET);
            tab.press("Store").shows("has that name already").look("credential-generic");
            assertThat(tab.page().content()).doesNotContain(SECRET);

            tab.open("/settings/credentials")
                    .follow("Replace")
                    .follow("credentials file")
                    .look("credential-replace");
            tab.fill("AWS_SHARED_CREDENTIALS_FILE", "[default]\naws_secret_access_key = " + SECRET)
                    .press("Replace the values")
                    .shows("Replaced");
            assertThat(credentials().getFirst().get("envNames").toString())
                    .isEqualTo("[\"AWS_SHARED_CREDENTIALS_FILE\"]");
            tab.press("Revoke").shows("Its values are deleted");

            tab.open("/settings/credentials/new/git_https")
                    .fill("URL prefix", "https://git.example.test/team")
                    .fill("Token", SECRET);
            tab.main().locator("[name=name]").fill(MARKUP);
            tab.press("Store").shows(MARKUP, "https://git.example.test/team").look("credentials-full");
            assertThat(tab.page().content()).doesNotContain(SECRET);
            assertThat(credentials())
                    .extracting(stored -> stored.get("status").asString())
                    .containsExactly("revoked", "pending");
        }
    }

    @Test
    void anOwnerWritesPoliciesAndARefusalLosesNothing() {
        try (var tab = Tab.signedInAs(team.join("owner"))) {
            tab.open("/settings/plan-policy")
                    .look("plan-policy-empty")
                    .page()
                    .getByLabel("Two different admins")
                    .check();
            addRule(tab, "large", "warn", "plan.summary.add >");
            assertThat(tab.main().locator(".problem")).isVisible();
            tab.main().getByLabel("When").first().fill("plan.summary.add > 50");
            tab.press("Save the policy").shows("Saved.").look("plan-policy-full");
            assertThat(team.api().get(team.path()).ok("workspace").get("policy").toString())
                    .isEqualTo(
                            "{\"rules\":[{\"name\":\"large\",\"when\":\"plan.summary.add > 50\",\"result\":\"warn\"}],\"secondApprover\":true}");

            tab.follow("Call policy").shows("Calls a minute").look("call-policy-empty");
            addRule(tab, "anything", "allow", "true").shows("Rule 1");
            tab.main().getByLabel("Position").last().fill("1");
            addRule(tab, "viewers", "deny", "caller.role in ['viewer', 'member']")
                    .shows("Rule 2")
                    .look("call-policy-full");
            assertThat(callRules()).containsExactly("viewers", "anything");
            tab.main().getByLabel("Remove this rule").last().check();
            assertThat(tab.press("Save the policy").main().getByLabel("Remove this rule"))
                    .hasCount(1);
            assertThat(callRules()).containsExactly("viewers");

            tab.follow("Interface policies").shows("No Interface policies").look("use-policies-empty");
            tab.fill("Name", "admins")
                    .fill("Admits when", "principal.role == 'admin'")
                    .press("Save the policy")
                    .shows("Saved admins.");
            assertThat(tab.press("Edit").page().getByLabel("Admits when")).hasValue("principal.role == 'admin'");
            tab.look("use-policies-full").press("Delete").shows("No Interface policies");
        }
    }

    @CanIgnoreReturnValue
    private static Tab addRule(Tab tab, String name, String result, String when) {
        Locator rule = tab.main().locator(".rule").last();
        rule.getByLabel("Name").fill(name);
        rule.getByLabel("Result").selectOption(result);
        rule.getByLabel("When").fill(when);
        return tab.press("Save the policy");
    }

    private static Locator row(Tab tab, String text) {
        return tab.main().locator("tr", new Locator.LocatorOptions().setHasText(text));
    }

    private List<JsonNode> credentials() {
        return team.api().list("/connections?workspaceId=" + team.workspaceId(), "connections");
    }

    private List<String> callRules() {
        return team.api().get(team.path() + "/call-policy").ok("callPolicy").findValuesAsString("name");
    }
}
