package dev.sepia.activities.tofu;

import static dev.sepia.activities.tofu.TestWorker.request;
import static dev.sepia.activities.tofu.TestWorker.variables;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Sets;
import dev.sepia.core.capsule.RunnerProfile;
import dev.sepia.core.credential.Material;
import dev.sepia.core.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretsTest {
    private TestWorker worker;

    @BeforeEach
    void createWorker(@TempDir Path root) {
        worker = new TestWorker(root);
    }

    @Test
    void sensitiveValuesAndTheirCopiesStayOutOfDiffsLogsAndErrors() {
        String module = """
                variable "password" { sensitive = true }
                variable "pin" { sensitive = true }
                resource "terraform_data" "copy" { input = { password = var.password, pin = var.pin } }
                resource "terraform_data" "leak" {
                  input = "url://${nonsensitive(var.password)}@${base64encode("x:${nonsensitive(var.password)}")}"
                  provisioner "local-exec" { command = "echo ${self.input} $CLOUD_KEY; cat $KEY_FILE; exit 1" }
                  depends_on = [terraform_data.copy]
                }
                output "derived" {
                  value     = upper(var.password)
                  sensitive = true
                }
                """;
        var material = new Material(
                Map.of("CLOUD_KEY", "marker-cloud-key"),
                List.of(new Material.File("key.pem", "marker-first-line\nmarker-second-line\n", "KEY_FILE")),
                Set.of());
        var credentials = new ProviderCredentials(List.of(material), material.secrets());
        var request = request().variables(variables("{\"password\": \"marker-password\", \"pin\": \"zq7\"}"));

        PlanResult plan = worker.plan(request, "main.tf", module);
        ApplyOutcome outcome = worker.apply(
                plan,
                new RunAccess(
                        RunnerProfile.SANDBOX,
                        "workspace",
                        credentials,
                        InitCredentials.NONE,
                        Sets.union(plan.variableSecrets(), plan.outputSecrets())));
        PlanResult destroy = worker.plan(request.priorState(outcome.state()).mode(PlanMode.DESTROY), "main.tf", module);

        assertThat(plan.variableSecrets()).containsExactlyInAnyOrder("marker-password", "zq7");
        assertThat(plan.outputSecrets()).containsExactly("MARKER-PASSWORD");
        assertThat(outcome.message()).contains("main.tf:6", "url://***@");
        assertThat(Json.MAPPER.writeValueAsString(List.of(plan.diff(), destroy.diff(), worker.log, outcome.message())))
                .doesNotContainIgnoringCase("marker-")
                .doesNotContain("zq7", "YXJrZXItcGFzc3dv");
    }

    @Test
    void aFailedPlanDoesNotQuoteASensitiveVariable() {
        var request = request().variables(variables("{\"password\": \"marker-password\"}"));

        assertThatThrownBy(() -> worker.plan(request, "main.tf", """
                        variable "password" { sensitive = true }
                        locals { text = file(nonsensitive(var.password)) }
                        """))
                .hasMessageContainingAll("main.tf:2", "***")
                .hasMessageNotContaining("marker");
        assertThat(worker.logText()).doesNotContain("marker");
    }
}
