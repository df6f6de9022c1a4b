package dev.sepia.activities.tofu;

import dev.sepia.activities.sandbox.RunDirectory;
import dev.sepia.activities.sandbox.SupervisedProcess;
import dev.sepia.activities.tofu.ApplyOutcome.Status;
import dev.sepia.core.secret.SecretMask;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A handle on an apply. It keeps nothing that a restart of the worker would lose. */
public final class ApplyProcess {
    private static final int ENDED_BY_SIGTERM = 128 + 15;

    private final RunDirectory run;
    private final Path program;
    private final SupervisedProcess process;
    private final SecretMask mask;
    private @Nullable StateCopies copies;

    ApplyProcess(RunDirectory run, Path program, SecretMask mask) {
        this.run = run;
        this.program = program;
        this.process = run.process(RunDirectory.APPLY);
        this.mask = mask;
    }

    /** Whether it is over, or was never started. */
    public boolean awaitExit(Duration timeout) {
        return process.awaitExit(timeout);
    }

    /** The next batch of output. There may be more until {@code nextOffset} stops moving. */
    public Events events(long offset) {
        return process.mayHaveStarted() ? reader().read(offset) : new Events(List.of(), List.of(), offset);
    }

    /** A copy of the state, if OpenTofu has saved a valid one that this handle has not yet given out. */
    public Optional<Path> checkpoint() {
        return process.mayHaveStarted() ? copies().checkpoint() : Optional.empty();
    }

    /** Asks OpenTofu to start nothing new, save its state and exit. */
    public void stop() {
        process.terminate(program);
    }

    /** Kills OpenTofu and all that it started. What it has not saved is then known from the journal alone. */
    public void kill() {
        process.kill();
    }

    /** How it ended. Call it once {@link #awaitExit} has returned true. */
    public ApplyOutcome outcome() {
        if (process.isRunning()) {
            throw new IllegalStateException("The apply of " + run.name() + " is still running.");
        }
        ProviderCredentials.remove(run);
        if (!process.mayHaveStarted()) {
            return new ApplyOutcome(Status.NEVER_STARTED, "The apply was never started. Nothing has changed.", null);
        }
        if (process.exitStatus().isEmpty()) {
            killOrphan();
        }
        Optional<Path> saved = copies().last();
        Path state = saved.orElseGet(copies()::best);
        // OpenTofu can exit with 0 although it could not write its state.
        if (TofuCommands.succeeded(process) && saved.isPresent()) {
            return new ApplyOutcome(Status.SUCCEEDED, "", state);
        }
        CommandFailure failure = reader().failure();
        if (saved.isEmpty()) {
            return new ApplyOutcome(
                    Status.KILLED,
                    ("OpenTofu left no valid state of at most 256 MiB. " + failure.message()).strip(),
                    state);
        }
        // SIGTERM ends OpenTofu outright only before it has begun to apply.
        if (process.wasAskedToStop() && (!failure.wasKilled() || failure.exitStatus() == ENDED_BY_SIGTERM)) {
            return new ApplyOutcome(Status.STOPPED, "The apply was stopped before it finished.", state);
        }
        return failure.wasKilled()
                ? new ApplyOutcome(
                        Status.KILLED, "OpenTofu crashed or was killed before it could save its state.", state)
                : new ApplyOutcome(Status.FAILED, failure.message(), state);
    }

    /** In profile host, OpenTofu can outlive its supervisor. It must not go on once the Run is declared over. */
    private void killOrphan() {
        String plan = RunFiles.plan(run).toString();
        ProcessHandle.allProcesses()
                .filter(candidate -> candidate.info().command().orElse("").equals(program.toString())
                        && candidate.info().commandLine().orElse("").endsWith(" " + plan))
                .flatMap(orphan -> Stream.concat(Stream.of(orphan), orphan.descendants()))
                .toList()
                .forEach(ProcessHandle::destroyForcibly);
    }

    private EventReader reader() {
        return new EventReader(
                process, new EventFormat(mask, SavedPlan.read(run).modulePath()));
    }

    private synchronized StateCopies copies() {
        if (copies == null) {
            copies = new StateCopies(run);
        }
        return copies;
    }
}
