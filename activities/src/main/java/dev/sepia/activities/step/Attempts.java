package dev.sepia.activities.step;

import dev.sepia.activities.sandbox.RunDirectories;
import dev.sepia.activities.sandbox.RunDirectory;
import dev.sepia.core.apply.Leases;
import dev.sepia.core.change.StepGate;
import dev.sepia.core.change.Turn;
import dev.sepia.core.change.Turn.Attempt;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.run.RunLogs;
import dev.sepia.core.run.RunSettings;
import dev.sepia.core.run.StepName;
import dev.sepia.workflows.change.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** What every attempt at a long step has: a fresh directory, a {@link Watch}, and a record of how it failed. */
@Component
class Attempts {
    private final StepGate gate;
    private final RunLogs logs;
    private final RunDirectories directories;
    private final DirectoryLocks locks;
    private final Leases leases;
    private final WorkerIdentity worker;
    private final RunSettings settings;

    Attempts(
            StepGate gate,
            RunLogs logs,
            RunDirectories directories,
            DirectoryLocks locks,
            Leases leases,
            WorkerIdentity worker,
            RunSettings settings) {
        this.gate = gate;
        this.logs = logs;
        this.directories = directories;
        this.locks = locks;
        this.leases = leases;
        this.worker = worker;
        this.settings = settings;
    }

    interface Work {
        Turn run(Attempt attempt, RunDirectory directory, Watch watch) throws IOException;
    }

    /** Does the work if {@code begin} grants an attempt, and otherwise passes on the ledger's answer. */
    Verdict run(Supplier<Turn> begin, Work work) {
        try (var _ = Heartbeat.start()) {
            Turn turn = Verdicts.reporting(begin);
            if (!(turn instanceof Attempt attempt)) {
                return Verdicts.of(turn);
            }
            return Verdicts.of(Verdicts.ofStep(
                    () -> locks.holding(attempt.change().id(), () -> inDirectory(attempt, work)),
                    failure -> gate.note(attempt, failure)));
        }
    }

    private Turn inDirectory(Attempt attempt, Work work) {
        RunDirectory directory = directories.create(attempt.change().id().value());
        var watch = new Watch(attempt, gate, logs, settings.timeLimit());
        try (watch) {
            return work.run(attempt, directory, watch);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } catch (CancellationException stopped) {
            if (watch.isOutOfTime()) {
                throw ErrorCode.RESOURCE_EXHAUSTED.exception(
                        "time_limit",
                        "The step reached the time limit of %d seconds and was stopped."
                                .formatted(settings.timeLimit().toSeconds()));
            }
            return gate.abandon(attempt);
        } finally {
            if (!isTheFollowers(attempt, directory)) {
                directories.delete(directory);
            }
        }
    }

    /** From the claim of a lease on, only the directory can tell whether OpenTofu started. In doubt it is kept. */
    private boolean isTheFollowers(Attempt attempt, RunDirectory directory) {
        if (attempt.step() != StepName.APPLY || !Files.exists(directory.root())) {
            return false;
        }
        return directory.process(RunDirectory.APPLY).mayHaveStarted()
                || leases.owedBy(worker.id(), attempt.change().id()).isPresent();
    }
}
