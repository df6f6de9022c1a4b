package dev.sepia.activities.tofu;

import static dev.sepia.activities.tofu.TestWorker.access;
import static dev.sepia.activities.tofu.TestWorker.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.sepia.activities.sandbox.RunDirectory;
import dev.sepia.activities.sandbox.UntrustedFiles;
import dev.sepia.activities.tofu.ApplyOutcome.Status;
import dev.sepia.core.apply.Journal;
import dev.sepia.core.apply.Journal.Kind;
import dev.sepia.core.capsule.RunnerProfile;
import dev.sepia.core.diff.PlanDiff;
import dev.sepia.core.state.StateFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ApplyProcessTest {
    /** The second resource waits until the test creates a file. */
    private static final String TWO_STEPS = """
            resource "terraform_data" "first" {}
            resource "terraform_data" "second" {
              depends_on = [terraform_data.first]
              provisioner "local-exec" { command = "touch waiting; until [ -e go ]; do sleep 0.05; done; . ./go" }
            }
            """;

    private TestWorker worker;

    @BeforeEach
    void createWorker(@TempDir Path root) {
        worker = new TestWorker(root);
    }

    @AfterEach
    void endProcesses() {
        worker.runs.list().forEach(worker.runs::delete);
    }

    @ParameterizedTest
    @EnumSource(names = {"SANDBOX", "HOST"})
    void anApplyOutlivesTheJvmThatStartedIt(RunnerProfile profile) throws Exception {
        RunDirectory run = prepared(profile);
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin/java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Starter.class.getName(),
                        worker.directory.directory().toString(),
                        run.name(),
                        profile.name())
                .start();
        try {
            awaitWaiting(run);
        } finally {
            jvm.destroyForcibly().waitFor();
        }

        ApplyProcess process = worker.tofu.start(run, access(profile));
        assertThat(process.awaitExit(Duration.ZERO)).isFalse();
        assertThatThrownBy(() -> worker.runs.create(run.name()))
                .hasFieldOrPropertyWithValue("reason", "apply_already_started");
        release(run, "");
        ApplyOutcome outcome = worker.finish(process);

        assertThat(outcome.status()).isEqualTo(Status.SUCCEEDED);
        assertThat(StateFile.read(outcome.state()).addresses()).hasSize(2);
        assertThat(worker.journal).hasSize(4);
    }

    @ParameterizedTest
    @EnumSource(names = {"SANDBOX", "HOST"})
    void aPoliteStopSavesWhatHasFinished(RunnerProfile profile) {
        ApplyProcess process = started(prepared(profile), profile);

        process.stop();
        process.stop();
        ApplyOutcome outcome = worker.finish(process);

        assertThat(outcome.status()).isEqualTo(Status.STOPPED);
        assertThat(StateFile.read(outcome.state()).addresses()).contains("terraform_data.first");
    }

    @Test
    void aStopRightAfterTheStartIsNotLost() {
        ApplyProcess process = worker.tofu.start(prepared(RunnerProfile.SANDBOX), access(RunnerProfile.SANDBOX));

        process.stop();

        assertThat(worker.finish(process).status()).isEqualTo(Status.STOPPED);
    }

    @ParameterizedTest
    @EnumSource(names = {"SANDBOX", "HOST"})
    void afterAKillOnlyTheJournalKnowsWhatHadFinished(RunnerProfile profile) {
        ApplyProcess process = started(prepared(profile), profile);
        await().atMost(Duration.ofMinutes(1))
                .until(() -> process.events(0).journal().size() == 3);

        process.kill();
        ApplyOutcome outcome = worker.finish(process);

        assertThat(outcome.status()).isEqualTo(Status.KILLED);
        assertThat(StateFile.read(outcome.state()).addresses()).isEmpty();
        assertThat(worker.journal)
                .extracting(Journal.Entry::kind, Journal.Entry::address)
                .containsExactly(
                        tuple(Kind.STARTED, "terraform_data.first"),
                        tuple(Kind.COMPLETED, "terraform_data.first"),
                        tuple(Kind.STARTED, "terraform_data.second"));
    }

    @ParameterizedTest
    @EnumSource(names = {"SANDBOX", "HOST"})
    void openTofuDoesNotGoOnWithoutItsSupervisor(RunnerProfile profile) throws IOException {
        RunDirectory run = prepared(profile);
        ApplyProcess process = started(run, profile);
        ProcessHandle supervisor = ProcessHandle.of(
                        Long.parseLong(Files.readString(pidFile(run)).strip()))
                .orElseThrow();
        List<ProcessHandle> below = supervisor.descendants().toList();

        supervisor.destroyForcibly();

        assertThat(worker.finish(process).status()).isEqualTo(Status.KILLED);
        await().atMost(Duration.ofMinutes(1))
                .until(() ->
                        below.stream().noneMatch(each -> each.info().command().isPresent()));
    }

    @Test
    void aFailureKeepsTheResourcesBeforeIt() {
        RunDirectory run = prepared(RunnerProfile.SANDBOX);
        release(run, "exit 1");

        ApplyOutcome outcome = worker.finish(worker.tofu.start(run, access(RunnerProfile.SANDBOX)));

        assertThat(outcome.status()).isEqualTo(Status.FAILED);
        assertThat(outcome.message()).startsWith("main.tf:4: local-exec provisioner error (terraform_data.second)");
        assertThat(worker.plan(request().priorState(outcome.state()), "main.tf", TWO_STEPS)
                        .diff()
                        .resources())
                .extracting(PlanDiff.ResourceChange::address)
                .containsExactly("terraform_data.second");
    }

    @Test
    void onlyAWholeNewStateOfTheSameLineageIsACheckpoint() throws IOException {
        RunDirectory run = prepared(RunnerProfile.SANDBOX);
        ApplyProcess process = started(run, RunnerProfile.SANDBOX);
        Path state = RunFiles.state(run);
        String next = Files.readString(RunFiles.priorState(run)).replace("\"serial\":0", "\"serial\":10");
        Path outside = Files.writeString(run.privateFile("outside"), next);

        assertThat(process.checkpoint()).isEmpty();
        UntrustedFiles.write(state, next.substring(0, 40));
        assertThat(process.checkpoint()).isEmpty();
        UntrustedFiles.write(state, StateFile.empty());
        assertThat(process.checkpoint()).isEmpty();
        Files.delete(state);
        Files.createSymbolicLink(state, outside);
        assertThat(process.checkpoint()).isEmpty();
        UntrustedFiles.write(state, next);
        assertThat(process.checkpoint().orElseThrow()).hasContent(next);
        assertThat(process.checkpoint()).isEmpty();

        process.kill();
        UntrustedFiles.write(state, "");
        assertThat(worker.finish(process).state()).hasContent(next);
    }

    @Test
    void aStateThatCouldNotBeSavedInPlaceIsStillReturned() throws IOException {
        RunDirectory run = prepared(RunnerProfile.SANDBOX);
        release(run, "");
        ApplyProcess process = worker.tofu.start(run, access(RunnerProfile.SANDBOX));
        worker.finish(process);

        Files.move(RunFiles.state(run), run.source().resolve("errored.tfstate"));
        Files.copy(RunFiles.priorState(run), RunFiles.state(run));

        assertThat(StateFile.read(process.outcome().state()).addresses()).hasSize(2);
    }

    @Test
    void anApplyThatDeletesItsOwnStateIsNoSuccess() {
        RunDirectory run = prepared(RunnerProfile.SANDBOX);
        release(run, "rm ../terraform.tfstate; mkdir ../terraform.tfstate");

        ApplyOutcome outcome = worker.finish(worker.tofu.start(run, access(RunnerProfile.SANDBOX)));

        assertThat(outcome.status()).isEqualTo(Status.KILLED);
        assertThat(outcome.message()).contains("no valid state");
    }

    @Test
    void aReusedPidIsNotTakenForTheApply() {
        RunDirectory run = prepared(RunnerProfile.SANDBOX);
        UntrustedFiles.write(pidFile(run), ProcessHandle.current().pid() + "\n");

        ApplyProcess process = worker.tofu.attach(run, Set.of());

        assertThat(process.awaitExit(Duration.ZERO)).isTrue();
        assertThat(process.outcome().status()).isEqualTo(Status.NEVER_STARTED);
    }

    @Test
    void aDaemonStartedOnTheHostSurvivesTheRun() throws IOException {
        RunDirectory run = prepared(RunnerProfile.HOST);
        release(run, "sleep 60 >/dev/null 2>&1 & echo $! >daemon; echo home=$HOME");

        worker.finish(worker.tofu.start(run, access(RunnerProfile.HOST)));
        ProcessHandle daemon = ProcessHandle.of(Long.parseLong(
                        Files.readString(run.source().resolve("daemon")).strip()))
                .orElseThrow();
        worker.runs.delete(run);

        assertThat(daemon.info().commandLine().orElseThrow()).endsWith("60");
        daemon.destroy();
        assertThat(worker.logText()).contains("home=" + System.getenv("HOME"));
    }

    private RunDirectory prepared(RunnerProfile profile) {
        return worker.prepare(worker.plan(PlanRequest.builder(access(profile)), "main.tf", TWO_STEPS), access(profile));
    }

    private ApplyProcess started(RunDirectory run, RunnerProfile profile) {
        ApplyProcess process = worker.tofu.start(run, access(profile));
        awaitWaiting(run);
        return process;
    }

    private static void awaitWaiting(RunDirectory run) {
        await().atMost(Duration.ofMinutes(1))
                .until(() -> Files.exists(run.source().resolve("waiting")));
    }

    private static void release(RunDirectory run, String lastCommand) {
        UntrustedFiles.write(run.source().resolve("go"), lastCommand);
    }

    private static Path pidFile(RunDirectory run) {
        return run.process(RunDirectory.APPLY).output().resolveSibling("pid");
    }

    /** A worker that starts the apply, and waits to be killed. */
    static final class Starter {
        static void main(String[] arguments) {
            TestWorker worker = new TestWorker(Path.of(arguments[0]));
            RunDirectory run = worker.runs.find(arguments[1]).orElseThrow();
            worker.finish(worker.tofu.start(run, access(RunnerProfile.valueOf(arguments[2]))));
        }
    }
}
