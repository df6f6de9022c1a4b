package dev.sepia.activities.tofu;

import static dev.sepia.activities.tofu.TestWorker.request;
import static dev.sepia.activities.tofu.TestWorker.variables;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sepia.activities.tofu.ApplyOutcome.Status;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VariablesTest {
    private static final String MODULE = """
            variable "text" { default = "" }
            variable "size" {
              type    = number
              default = 0
            }
            variable "zones" {
              type    = list(string)
              default = []
            }
            variable "tags" {
              type    = map(string)
              default = {}
            }
            output "all" { value = jsonencode([var.text, var.size, var.zones, var.tags]) }
            """;

    private TestWorker worker;

    @BeforeEach
    void createWorker(@TempDir Path root) {
        worker = new TestWorker(root);
    }

    @Test
    void stringsAreConvertedAsOnTheCommandLine() {
        var given = variables("""
                {"text": "[not ${a} list]", "size": "3", "zones": "[\\"a\\", \\"b\\",]", "tags": "{ team = \\"web\\" }"}
                """);

        assertThat(seenByModule(worker.plan(request().variables(given), "main.tf", MODULE)))
                .isEqualTo("[\"[not ${a} list]\",3,[\"a\",\"b\"],{\"team\":\"web\"}]");
    }

    @Test
    void explicitValuesWinOverTheFileAndTheFileOverInheritedOnes() {
        PlanRequest.Builder request = request()
                .inheritedVariables(variables("""
                        {"text": "old", "zones": ["old"], "tags": {"a": "old"}, "retired": 1}
                        """))
                .variableFile(
                        "\uFEFF# saved on Windows\r\nsize = 1\r\nextra = 2\r\n# and on an old Mac\rtext = <<END\r\nfile\r\nEND")
                .variables(variables("{\"size\": 2, \"tags\": null}"));

        PlanResult plan = worker.plan(request, "main.tf", MODULE, "terraform.tfvars", "size = 9");

        assertThat(seenByModule(plan)).isEqualTo("[\"file\\n\",2,[\"old\"],{}]");
        assertThat(plan.variables()).containsOnlyKeys("text", "size", "zones");
        ApplyOutcome outcome = worker.apply(plan);
        assertThat(outcome.status()).as(outcome.message()).isEqualTo(Status.SUCCEEDED);
    }

    @Test
    void badInputIsNamedWithoutItsValues() {
        assertThatThrownBy(() -> worker.plan(request().variables(variables("{\"sise\": 1}")), "main.tf", MODULE))
                .hasMessageContaining("no variable sise. It declares size, tags, text, zones");
        assertThatThrownBy(() -> worker.plan(request().variableFile("size = 1\ntext = hunter22\n"), "main.tf", MODULE))
                .hasMessageContaining("The variable file is not valid HCL, at line 2")
                .hasMessageNotContaining("hunter22");
        assertThatThrownBy(() ->
                        worker.plan(request().variableFile("size = 1\ntext = <<EOT \nx\nEOT\n"), "main.tf", MODULE))
                .hasMessageContaining("at line 2: A space follows the heredoc's opening marker");
        assertThatThrownBy(() -> worker.plan(request().variables(variables("{\"zones\": \"[a\"}")), "main.tf", MODULE))
                .hasMessageContaining("variable zones");
        assertThatThrownBy(() -> worker.plan(request().variables(variables("{\"size\": \"big\"}")), "main.tf", MODULE))
                .hasMessageContainingAll("main.tf:2", "var.size", "number");
    }

    @Test
    void valuesOfEveryShapeAreStillThoseOfThePlanAtItsApply() {
        PlanRequest.Builder request = request()
                .variableFile("none = null\nloose = [0.1, 1e40, null, {}, [], { a = null }, \"e\\u0301 $${a}\"]")
                .variables(
                        variables("{\"size\": \"0.30\", \"zones\": [1, true], \"secret\": {\"key\": \"hunter22\"}}"));

        ApplyOutcome outcome = worker.apply(worker.plan(request, "main.tf", MODULE, "more.tf", """
                variable "none" { default = "x" }
                variable "loose" {}
                variable "secret" { sensitive = true }
                """));

        assertThat(outcome.status()).as(outcome.message()).isEqualTo(Status.SUCCEEDED);
    }

    @Test
    void anEphemeralVariableReachesTheApply() {
        PlanResult plan = worker.plan(
                request().variables(variables("{\"token\": \"short-lived\", \"n\": \"4\"}")), "main.tf", """
                variable "token" { ephemeral = true }
                variable "n" { type = number }
                resource "terraform_data" "a" {
                  provisioner "local-exec" { command = "test ${var.token} = short-lived" }
                }
                """);

        assertThat(plan.variableSecrets()).containsExactly("short-lived");
        ApplyOutcome outcome = worker.apply(plan);
        assertThat(outcome.status()).as(outcome.message()).isEqualTo(Status.SUCCEEDED);
    }

    private static String seenByModule(PlanResult plan) {
        return plan.diff().outputs().getFirst().attributes().getFirst().after().asString();
    }
}
