package dev.sepia.e2e.credential;

import static dev.sepia.e2e.stack.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.activities.fixtures.GitHttpsServer;
import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.core.source.GitUrl;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Stack;
import dev.sepia.e2e.stack.Team;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

/** A careless module prints and publishes its secrets, and none of them is to be found afterwards. */
class SecretsStayHiddenTest {
    private static final String CARELESS = """
            variable "password" { sensitive = true }
            variable "token" {}
            variable "fail" { default = "never" }

            locals {
              password = nonsensitive(var.password)
              derived  = strrev(local.password)
              all      = "${local.password} ${local.derived} ${var.token}"
            }

            resource "terraform_data" "careless" {
              input            = local.all
              triggers_replace = var.fail
              provisioner "local-exec" {
                command = "echo ${local.all} region=$AWS_REGION; env; cat $KEY_FILE; test ${var.fail} != apply"
              }
              lifecycle {
                precondition {
                  condition     = var.fail != "plan"
                  error_message = "Refused ${local.password} ${var.token}"
                }
              }
            }

            resource "terraform_data" "keyed" { for_each = toset([var.token, local.password]) }

            output "derived" {
              value     = local.derived
              sensitive = true
            }
            output "copy" { value = terraform_data.careless.output }
            output "link" { value = "https://example.test/${var.token}" }
            output "endpoint" { value = "https://eu-west-1.example.test" }
            """;

    private final DevStack stack = DevStack.shared();
    private final Team team = stack.newTeam();
    private final Connections connections = new Connections(team);

    @Test
    void inRunsThatSucceedAndInRunsThatFail() throws Exception {
        String password = Connections.marker();
        String derived = new StringBuilder(password).reverse().toString();
        String token = Connections.marker();
        String environment = Connections.marker();
        String inFile = Connections.marker();
        String cloud = new Connections(new Team(
                        team.api().withHeader("Idempotency-Key", "cloud-" + team.workspaceId()),
                        team.workspaceId(),
                        team.principalId(),
                        team.operator()))
                .store(Map.of(
                        "values", Map.of("TF_VAR_token", token, "CLOUD_KEY", environment, "AWS_REGION", "eu-west-1"),
                        "files",
                                List.of(Map.of(
                                        "path", "key.json",
                                        "envName", "KEY_FILE",
                                        "content", "{\"secret\": \"" + inFile + "\"}\n"))));
        var install = new HashMap<>(Connections.binding(cloud));
        install.put("variables", Map.of("password", password));

        RunJson applied = team.install("careless", Modules.of(CARELESS).url(), install);
        String capsule = applied.capsuleId();
        assertThat(team.log(applied)).contains("*** *** *** region=eu-west-1", "CLOUD_KEY=***");
        assertThat(team.outputs(capsule).propertyNames()).containsExactly("endpoint");
        assertThat(declare(capsule, environment).refused(400))
                .contains("secret")
                .doesNotContain(environment);
        declare(capsule, "eu-west-1").ok();
        assertThat(team.state(capsule).toString()).as("an owner's export").contains(password, derived, token);

        assertThat(team.plan(capsule, Map.of("variables", Map.of("fail", "plan")))
                        .failure())
                .contains("Refused *** ***");
        assertThat(team.apply(team.plan(capsule, Map.of("variables", Map.of("fail", "apply"))))
                        .failure())
                .contains("CLOUD_KEY=***");

        new Traces(stack, team).assertAbsent(password, derived, token, environment, inFile);
    }

    @Test
    void aValueThatTheStateKeepsStaysHiddenAfterItIsUnbound() throws Exception {
        String token = Connections.marker();
        TestRepository repository = Modules.of("""
                variable "token" { default = "none" }
                resource "terraform_data" "kept" {
                  input = var.token
                  lifecycle { ignore_changes = [input] }
                }
                output "kept" { value = terraform_data.kept.output }
                """);
        String cloud = connections.storeEnvironment(Map.of("TF_VAR_token", token));
        String capsule = team.install("keeper", repository.url(), Connections.binding(cloud))
                .capsuleId();

        connections.bind(capsule).ok();
        team.update(capsule, Map.of());
        team.post("/capsules/" + capsule + "/destroy-plan", Map.of()).is("waiting_approval");

        assertThat(team.state(capsule).toString()).contains(token);
        new Traces(stack, team).assertAbsent(token);
    }

    @Test
    void whenAPrivateRemoteAnswersWithAnErrorThatRepeatsItsToken() throws Exception {
        String token = Connections.marker();
        String header = Base64.getEncoder().encodeToString(("bot:" + token).getBytes(UTF_8));
        Map<String, String> whileFetching = new ConcurrentHashMap<>();
        try (var forge = GitHttpsServer.start(Stack.authority())) {
            GitUrl url = forge.serve("team/app.git", Modules.of(Modules.GREETER));
            forge.requireCredential("bot", token);
            forge.answerWith(exchange -> {
                stack.process()
                        .handle()
                        .descendants()
                        .forEach(child -> whileFetching.put(
                                "process " + child.pid(),
                                child.info().commandLine().orElse("")));
                whileFetching.putAll(Traces.files(stack.data().resolve("worker/git")));
                GitHttpsServer.send(exchange, 500, "text/plain", "Failed for " + token + " " + header);
            });
            connections.storeToken(forge.url("team"), token);

            String plan = team.api()
                    .post(team.path() + "/install-plans", Team.installBody("app", url, Map.of()))
                    .ok("installPlan")
                    .get("planRunId")
                    .asString();
            String failing =
                    await().until(() -> team.run(plan).step("snapshot").toString(), step -> step.contains("HTTP 500"));
            assertThat(failing).doesNotContain(token, header);
            forge.recover();
            team.await(team.run(plan)).is("waiting_approval");

            assertThat(whileFetching.keySet()).anyMatch(file -> file.endsWith("/HEAD"));
            assertThat(whileFetching.values())
                    .anyMatch(arguments -> arguments.contains(url.value()))
                    .noneMatch(text -> text.contains(token) || text.contains(header));
        }
        new Traces(stack, team).assertAbsent(token, header);
    }

    private Reply declare(String capsule, String note) {
        Map<String, ?> spec = Map.of(
                "type",
                "example.note",
                "version",
                "1",
                "document",
                Map.of("note", note),
                "access",
                Map.of("visibility", "workspace"));
        Map<String, ?> owner = Map.of("kind", "Capsule", "id", capsule);
        return team.api()
                .post(
                        "/interfaces",
                        Map.of("workspaceId", team.workspaceId(), "name", "note", "ownerRef", owner, "spec", spec));
    }
}
