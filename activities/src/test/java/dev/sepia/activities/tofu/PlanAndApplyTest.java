package dev.sepia.activities.tofu;

import static dev.sepia.activities.tofu.TestWorker.access;
import static dev.sepia.activities.tofu.TestWorker.request;
import static dev.sepia.activities.tofu.TestWorker.variables;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.sepia.activities.sandbox.RunDirectory;
import dev.sepia.activities.sandbox.SupervisedProcess;
import dev.sepia.activities.sandbox.UntrustedFiles;
import dev.sepia.activities.tofu.ApplyOutcome.Status;
import dev.sepia.core.apply.Journal;
import dev.sepia.core.apply.Journal.Kind;
import dev.sepia.core.capsule.RunnerProfile;
import dev.sepia.core.diff.PlanDiff.Summary;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.run.LogLine;
import dev.sepia.core.state.StateFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PlanAndApplyTest {
    private static final String GREETING = """
            variable "name" {}
            resource "terraform_data" "greeting" { input = "hello ${var.name}" }
            output "greeting" { value = terraform_data.greeting.output }
            """;

    @TempDir
    Path root;

    private TestWorker worker;

    @BeforeEach
    void createWorker() {
        worker = new TestWorker(root.resolve("first"));
    }

    @ParameterizedTest
    @EnumSource
    void aPlainModuleCostsThreeStartsOfOpenTofu(RunnerProfile profile) {
        RunDirectory planned = worker.checkout("main.tf", GREETING);
        PlanRequest request = PlanRequest.builder(access(profile))
                .variables(variables("{\"name\":\"you\"}"))
                .build();

        PlanResult plan = worker.tofu.plan(planned, request, worker.log::add, () -> false);
        RunDirectory applied = worker.prepare(plan, access(profile));
        ApplyOutcome outcome = worker.finish(worker.tofu.start(applied, access(profile)));

        assertThat(plan.diff().summary()).isEqualTo(new Summary(1, 0, 0, 0));
        assertThat(outcome.status()).as(outcome.message()).isEqualTo(Status.SUCCEEDED);
        StateFile state = StateFile.read(outcome.state());
        assertThat(state.outputs().get("greeting").value().asString()).isEqualTo("hello you");
        assertThat(worker.journal)
                .extracting(Journal.Entry::kind, Journal.Entry::address, Journal.Entry::id)
                .containsExactly(
                        tuple(Kind.STARTED, "terraform_data.greeting", null),
                        tuple(
                                Kind.COMPLETED,
                                "terraform_data.greeting",
                                state.instances().getFirst().id()));
        assertThat(planned.processes().size() + applied.processes().size()).isEqualTo(3);
    }

    @Test
    void aRealProviderIsInstalledDriftsAndIsRemovedWithItsResource() throws IOException {
        worker.mirror("local", "2.0.0");
        String module = """
                resource "local_file" "note" {
                  filename = "note.txt"
                  content  = "text"
                }
                """;
        PlanResult first = worker.plan(request(), "main.tf", module);
        Path state = worker.apply(first).state();

        PlanResult drift = worker.plan(request().mode(PlanMode.DRIFT).priorState(state), "main.tf", module);
        PlanResult removal = worker.plan(request().priorState(state), "main.tf", "", "note.txt", "text");

        assertThat(first.providers())
                .containsExactly(new LockedProvider("registry.opentofu.org/hashicorp/local", "2.0.0"));
        assertThat(Files.size(first.bundle())).isLessThan(100_000);
        assertThat(drift.diff().resources().getFirst().actions()).containsExactly("delete");
        assertThat(removal.diff().isDestructive()).isTrue();
        assertThat(StateFile.read(worker.apply(removal).state()).addresses()).isEmpty();
    }

    @Test
    void aDestroyPlanRemovesEverything() {
        PlanRequest.Builder request = request().variables(variables("{\"name\":\"you\"}"));
        Path state = worker.apply(worker.plan(request, "main.tf", GREETING)).state();

        PlanResult same = worker.plan(request.priorState(state), "main.tf", GREETING);
        PlanResult destroy = worker.plan(request.mode(PlanMode.DESTROY), "main.tf", GREETING);

        assertThat(same.diff().isEmpty()).isTrue();
        assertThat(worker.apply(same).status()).isEqualTo(Status.SUCCEEDED);
        assertThat(destroy.diff().summary()).isEqualTo(new Summary(0, 0, 1, 0));
        assertThat(StateFile.read(worker.apply(destroy).state()).addresses()).isEmpty();
    }

    @Test
    void anotherWorkerAppliesWithTheChildModulesAndFilesOfThePlan() throws IOException {
        RunDirectory run = worker.checkout(
                "envs/prod/main.tf", "module \"x\" { source = \"../../modules/x\" }",
                "modules/x/main.tf", """
                resource "terraform_data" "reader" {
                  provisioner "local-exec" { command = "cat written" }
                }
                """);
        Consumer<LogLine> writeWhilePlanning = line -> {
            if (line.message().startsWith("Plan:")) {
                UntrustedFiles.write(run.source().resolve("envs/prod/written"), "made by the plan");
            }
        };
        PlanResult plan =
                worker.tofu.plan(run, request().modulePath("envs/prod/").build(), writeWhilePlanning, () -> false);

        TestWorker other = new TestWorker(root.resolve("second"));

        assertThat(other.apply(plan).status()).isEqualTo(Status.SUCCEEDED);
        assertThat(other.logText()).contains("made by the plan");
    }

    @Test
    void aKeptLockHoldsVersionsUntilTheConstraintChanges() throws IOException {
        String module = """
                terraform {
                  required_providers {
                    random = { version = "%s" }
                    local  = { version = ">= 1.0.0" }
                  }
                }
                """;
        worker.mirror("random", "1.0.0");
        worker.mirror("local", "1.0.0");
        String lock =
                worker.plan(request(), "main.tf", module.formatted(">= 1.0.0")).providerLock();
        worker.mirror("random", "2.0.0");
        worker.mirror("local", "2.0.0");

        assertThat(worker.plan(request().providerLock(lock), "main.tf", module.formatted(">= 1.0.0"))
                        .providers())
                .extracting(LockedProvider::version)
                .containsExactly("1.0.0", "1.0.0");
        assertThat(worker.plan(request().providerLock(lock), "main.tf", module.formatted(">= 2.0.0"))
                        .providers())
                .extracting(LockedProvider::version)
                .containsExactly("1.0.0", "2.0.0");
        assertThatThrownBy(() ->
                        worker.plan(request(), "main.tf", module.formatted(">= 2.0.0"), ".terraform.lock.hcl", lock))
                .hasMessageContaining("does not match configured version constraint");
    }

    @Test
    void aProviderOutsideTheAllowlistIsRefusedBeforeItRuns() throws IOException {
        worker.mirror("random", "1.0.0");
        String[] files = {
            "main.tf",
            "module \"child\" { source = \"./child\" }",
            "child/main.tf",
            "resource \"random_pet\" \"pet\" {}"
        };

        assertThatThrownBy(() -> worker.plan(request().allowedProviders(List.of("hashicorp/local", "hashi/*")), files))
                .hasFieldOrPropertyWithValue("reason", "provider_not_allowed")
                .hasMessageContaining("registry.opentofu.org/hashicorp/random");
        assertThat(worker.runs.list().getFirst().processes()).hasSize(1);
        assertThat(worker.plan(request().allowedProviders(List.of("HashiCorp/*")), files)
                        .providers())
                .hasSize(1);
    }

    @Test
    void anImportKeepsItsIdLiteral() {
        String id = "a\"${file(\"x\")}$${b}%{ if }\\é";
        PlanResult plan = worker.plan(
                request().imports(List.of(new PlanRequest.Import("terraform_data.found[\"a b\"]", id))),
                "main.tf",
                "resource \"terraform_data\" \"found\" { for_each = toset([\"a b\"]) }");

        assertThat(plan.diff().resources().getFirst().importing()).isTrue();
        assertThat(StateFile.read(worker.apply(plan).state()).instances())
                .containsExactly(new StateFile.Instance("terraform_data.found[\"a b\"]", id));
        assertThatThrownBy(() ->
                        worker.plan(request().imports(List.of(new PlanRequest.Import("a.b\n}", "1"))), "main.tf", ""))
                .hasFieldOrPropertyWithValue("reason", "import_failed");
    }

    @ParameterizedTest
    @EnumSource(names = {"SANDBOX", "HOST"})
    void aConsumerReadsItsProducersState(RunnerProfile profile) throws IOException {
        Path producer = worker.apply(worker.plan(request(), "main.tf", "output \"zone\" { value = \"north\" }"))
                .state();

        PlanResult plan = worker.plan(
                PlanRequest.builder(access(profile)).producerStates(Map.of("network", Files.readAllBytes(producer))),
                "main.tf",
                """
                data "terraform_remote_state" "network" {
                  backend = "local"
                  config  = { path = ".sepia/remote-state/network.tfstate" }
                }
                output "zone" { value = data.terraform_remote_state.network.outputs.zone }
                """);

        assertThat(plan.diff()
                        .outputs()
                        .getFirst()
                        .attributes()
                        .getFirst()
                        .after()
                        .asString())
                .isEqualTo("north");
    }

    @Test
    void mistakesAreNamedWithFileAndLine() {
        assertThatThrownBy(
                        () -> worker.plan(request().modulePath("deploi"), "deploy/main.tf", "", "envs/prod/a.tofu", ""))
                .hasMessageContaining("\"deploi\"")
                .hasMessageEndingWith("deploy, envs/prod");
        assertThatThrownBy(() -> worker.plan(request().modulePath("../.."), "main.tf", ""))
                .hasFieldOrPropertyWithValue("reason", "module_not_found");
        assertThatThrownBy(() ->
                        worker.plan(request().modulePath("deploy"), "deploy/main.tf", "\nlocals { a = = \"hidden\" }"))
                .hasMessageStartingWith("deploy/main.tf:2: Invalid expression")
                .hasMessageNotContaining("hidden");
        assertThatThrownBy(() ->
                        worker.plan(request(), "main.tf", "resource \"random_pet\" \"pet\" {\n\n  a = = \"hidden\"\n}"))
                .hasMessageContaining("main.tf:3: Invalid expression")
                .hasMessageNotContaining("hidden");
        assertThatThrownBy(() -> worker.plan(request(), "main.tf", GREETING))
                .hasFieldOrPropertyWithValue("reason", "missing_variable")
                .hasMessageContainingAll("main.tf:1", "\"name\"");
        assertThatThrownBy(() -> worker.plan(request(), "main.tf", "resource \"absent_thing\" \"a\" {}"))
                .hasFieldOrPropertyWithValue("code", ErrorCode.FAILED_PRECONDITION)
                .hasMessageContaining("hashicorp/absent");
    }

    @Test
    void aCancelledPlanLeavesNoProcess() {
        RunDirectory run = worker.checkout("main.tf", "");

        assertThatThrownBy(() -> worker.tofu.plan(run, request().build(), worker.log::add, () -> true))
                .isInstanceOf(CancellationException.class);
        assertThat(run.processes()).isNotEmpty().noneMatch(SupervisedProcess::isRunning);
    }
}
