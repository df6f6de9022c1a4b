package dev.sepia.e2e.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.playwright.Page;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Team;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReviewingInTheConsoleTest {
    private final Team team = DevStack.shared().newTeam();

    @Test
    void aSecondApproverAppliesAndAViewerOnlyReads() {
        Map<String, ?> rule =
                Map.of("name", "large", "result", "warn", "when", "plan.summary.add > 100", "message", Tab.MARKUP);
        team.api()
                .patch(team.path(), Map.of("policy", Map.of("rules", List.of(rule), "secondApprover", true)))
                .ok();
        RunJson plan = team.planInstall(
                "many",
                Modules.of("resource \"terraform_data\" \"item\" { count = 101 }")
                        .url());

        try (var viewer = Tab.signedInAs(team.join("viewer"));
                var admin = Tab.signedInAs(team.join("admin"))) {
            viewer.page().navigate(plan.path());
            viewer.shows("Policy large warns: " + Tab.MARKUP, "It needs 2 approvals", "1 to 100 of 101");
            assertThat(viewer.main().locator("button:visible")).hasCount(0);
            viewer.follow("Next changes").shows("101 to 101 of 101").look("run-viewer");
            assertThat(viewer.page().locator(".change")).hasCount(1);

            String workflow = viewer.page().getByText("Workflow in Temporal").getAttribute("href");
            assertThat(viewer.page()
                            .request()
                            .get(workflow.replace("/namespaces/", "/api/v1/namespaces/"))
                            .text())
                    .contains("SepiaCapsule", plan.id());

            admin.open(plan.path() + "?from=100");
            assertThat(admin.button("Approve and apply")).hasCount(0);
            admin.press("Approve").shows("It needs 1 more approval");
            team.api().post(plan.path() + "/approve").ok();
            viewer.shows("Ready to apply");
        }
    }

    @Test
    void aFormWithoutItsTokenOrAScriptInThePageDoesNothing() {
        RunJson plan = team.planInstall("greeter", Modules.of(Modules.GREETER).url());
        var tab = Tab.signedInAs(team.join("admin"));

        tab.open(plan.path()).page().evaluate("document.querySelector('#review [name=_csrf]').remove()");
        tab.press("Approve and apply").shows("This form has expired").look("failure");
        team.run(plan.id()).is("waiting_approval");

        tab.open("/capsules/" + plan.capsuleId())
                .shows("They appear after the first apply", "A plan waits for approval")
                .look("capsule-pending");
        tab.follow("State history").shows("No state yet").look("capsule-state-empty");
        tab.page()
                .waitForConsoleMessage(
                        new Page.WaitForConsoleMessageOptions()
                                .setPredicate(message -> message.text().startsWith("FAULT")),
                        () -> tab.page()
                                .evaluate(
                                        "document.body.append(Object.assign(document.createElement('script'), {text: 'ran = 1'}))"));
        assertThat(tab.page().evaluate("window.ran")).isNull();
        assertThatThrownBy(tab::close).hasMessageContaining("script-src");
    }

    @Test
    void aMemberCannotDeleteAnothersCapsuleAndSeesWhyPolicyDeniesItsPlan() {
        Map<String, ?> rule =
                Map.of("name", "freeze", "result", "deny", "when", "true", "message", "Not before Monday.");
        team.api()
                .patch(team.path(), Map.of("policy", Map.of("rules", List.of(rule))))
                .ok();
        String capsule = team.api()
                .post(
                        team.path() + "/capsules",
                        Team.installBody("greeter", Modules.of(Modules.GREETER).url(), Map.of()))
                .ok("capsule")
                .get("id")
                .asString();

        try (var tab = Tab.signedInAs(team.join("member"))) {
            tab.open("/capsules/" + capsule).shows("Pending").look("capsule-empty");
            assertThat(tab.button("Delete")).hasCount(0);
            tab.follow("Runs").shows("This Capsule has not been planned").look("capsule-runs-empty");
            tab.press("Plan an update")
                    .shows("Policy freeze denies: Not before Monday.")
                    .look("run-denied");
        }
    }

    @Test
    void anotherWorkspacesRunIsNotFound() {
        RunJson plan = team.planInstall("greeter", Modules.of(Modules.GREETER).url());
        try (var stranger = Tab.signedInAs(DevStack.shared().newTeam().join("owner"))) {
            for (String path : List.of(
                    plan.path(),
                    plan.path() + "/log.txt",
                    plan.path() + "/diff.json",
                    plan.path() + "/news?stage=&seen=",
                    "/capsules/" + plan.capsuleId())) {
                assertThat(stranger.page().request().get(stranger.url(path)).status())
                        .as(path)
                        .isEqualTo(404);
            }
        }
    }
}
