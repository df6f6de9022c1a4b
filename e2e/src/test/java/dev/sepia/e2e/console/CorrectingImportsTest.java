package dev.sepia.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Team;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CorrectingImportsTest {
    private static final String KILLED_HALFWAY = """
            resource "terraform_data" "first" {
              lifecycle {
                postcondition {
                  condition     = self.id != "wrong"
                  error_message = "Nothing has this id."
                }
              }
            }
            resource "terraform_data" "second" {
              triggers_replace = terraform_data.first.id
              provisioner "local-exec" { command = "sleep 0.5; kill -9 $PPID" }
            }
            """;

    private final Team team = DevStack.shared().newTeam();

    @Test
    void aPlanThatCannotImportLeadsBackToTheIds() {
        RunJson killed = team.apply(
                        team.planInstall("killed", Modules.of(KILLED_HALFWAY).url()))
                .is("failed");

        RunJson failed = recover(killed, "wrong").is("failed");

        assertThat(failed.text("errorCode")).isEqualTo("import_failed");
        assertThat(failed.json().get("recovery")).isEqualTo(killed.json().get("recovery"));
        assertThat(Browser.signedInAs(team.join("admin"))
                        .open(team.page(failed.path()))
                        .text())
                .contains("Nothing has this id.", "A retry would get the same ids", "the unfinished apply")
                .doesNotContain("Retry");
        assertThat(recover(killed, "right")
                        .is("waiting_approval")
                        .json()
                        .at("/summary/imports")
                        .asInt())
                .isOne();
    }

    private RunJson recover(RunJson apply, String id) {
        return team.post(
                apply.path() + "/recover",
                Map.of("imports", List.of(Map.of("address", "terraform_data.first", "id", id))));
    }
}
