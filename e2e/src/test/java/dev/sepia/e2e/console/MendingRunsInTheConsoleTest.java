package dev.sepia.e2e.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Team;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MendingRunsInTheConsoleTest {
    private static final String TWO_RESOURCES = """
            variable "text" { default = "" }
            resource "terraform_data" "first" {}
            resource "terraform_data" "second" {
              for_each         = toset([var.text])
              input            = "one\\n${var.text}\\u202e"
              triggers_replace = terraform_data.first.id
              provisioner "local-exec" {
                environment = { TEXT = var.text }
                command     = "%s"
              }
            }
            """;

    private final Team team = DevStack.shared().newTeam();

    @Test
    void aFailedStepIsRetriedAndAnApplyIsFollowedLiveAndCancelled() {
        TestRepository repository = Modules.of(TWO_RESOURCES.formatted("sleep 2; echo said $TEXT; exec sleep 600"));
        RunJson plan = team.planInstall(
                "slow",
                repository.url(),
                Map.of(
                        "source", Map.of("url", repository.url().value(), "ref", "v1"),
                        "variables", Map.of("text", Tab.MARKUP)));

        try (var tab = Tab.signedInAs(team.join("admin"))) {
            tab.open(plan.is("failed").path())
                    .shows("Failed", plan.text("errorMessage"))
                    .look("run-failed");
            repository.tag("v1");
            tab.press("Retry").shows("Needs approval", Tab.MARKUP + "\\u202e").look("run-markup");

            tab.press("Approve and apply").shows("Applying");
            tab.page().evaluate("window.samePage = true");
            assertThat(tab.page().locator("#log")).containsText("said " + Tab.MARKUP);
            assertThat(tab.page().evaluate("window.samePage")).isEqualTo(true);
            assertThat(tab.page().locator("#steps .running")).containsText("Apply");
            tab.look("run-applying").press("Cancel").shows("Cancelled");

            String log = tab.page().getByText("The whole log as text").first().getAttribute("href");
            assertThat(tab.page().request().get(log).text()).contains("said " + Tab.MARKUP);
            tab.open("/capsules/" + plan.capsuleId())
                    .shows("stopped part of the way")
                    .look("capsule-error");
        }
    }

    @Test
    void aPlanThatFailedForItsVariablesLeadsToChangingThem() {
        TestRepository repository = Modules.of("""
                variable "replicas" { type = number }
                output "replicas" { value = var.replicas }
                """);
        RunJson plan = team.planInstall("counted", repository.url(), Map.of("variables", Map.of("replica", 3)))
                .is("failed");

        try (var tab = Tab.signedInAs(team.join("admin"))) {
            tab.open(plan.path()).shows("declares no variable replica.").press("Change the variables");
            tab.page().getByLabel("Remove replica,").check();
            tab.fill("replicas", "many").look("update-undeclared").press("Plan the update");
            tab.shows("a number is required", "A retry would get the same variables")
                    .look("run-wrong-variables");
            assertThat(tab.button("Retry")).hasCount(0);

            tab.press("Change the variables").fill("Branch", "missing").press("Read its variables");
            tab.shows("no branch, tag or commit named missing").look("update-refused");
            tab.fill("Branch", "")
                    .press("Read its variables")
                    .page()
                    .getByLabel("Remove replica,")
                    .check();
            tab.fill("replicas", "3").press("Plan the update").shows("Needs approval", "value = 3");
        }
    }

    @Test
    void aFailedPlanLeadsToTheOneThatReplacedItAndOffersNoRetry() {
        RunJson plan =
                team.planInstall("broken", Modules.of("not a module").url()).is("failed");

        try (var tab = Tab.signedInAs(team.join("admin"))) {
            assertThat(tab.open(plan.path()).button("Retry")).isVisible();
            RunJson newer = team.plan(plan.capsuleId(), Map.of());
            tab.open(plan.path()).shows("has replaced it").look("run-superseded");
            assertThat(tab.main().locator(".status button")).hasText("Cancel");
            assertThat(tab.follow(newer.id()).button("Retry")).isVisible();
        }
    }

    @Test
    void anAdminKillsAnApply() {
        TestRepository repository = Modules.of(TWO_RESOURCES.formatted("echo waiting; exec sleep 600"));
        RunJson apply = team.startApply(team.planInstall("stuck", repository.url()));

        try (var tab = Tab.signedInAs(team.join("admin"))) {
            tab.open(apply.path()).shows("(local-exec): waiting").press("Kill");
            tab.shows("Apply: stopped", "may exist", "Plan the imports").look("run-killed");
            assertThat(team.run(apply.id())
                            .json()
                            .at("/recovery/unrecorded/0/address")
                            .asString())
                    .isEqualTo("terraform_data.first");
        }
    }

    @Test
    void whatAKilledApplyLeftIsImported() {
        TestRepository repository = Modules.of(TWO_RESOURCES.formatted("sleep 0.5; kill -9 $PPID"));
        RunJson killed =
                team.apply(team.planInstall("killed", repository.url())).is("failed");

        try (var tab = Tab.signedInAs(team.join("admin"))) {
            tab.open(killed.path()).shows("Recovery", "may exist").look("run-recovery");
            assertThat(tab.page().getByLabel("terraform_data.first"))
                    .hasValue(killed.json().at("/recovery/unrecorded/0/id").asString());
            tab.press("Retry with a new plan").shows("Needs approval", "2 to add", "creates them a second time");

            tab.open(killed.path())
                    .press("Plan the imports")
                    .shows("Needs approval", "import, ", "1 to import", "1 to add")
                    .look("run-import");
        }
    }
}
