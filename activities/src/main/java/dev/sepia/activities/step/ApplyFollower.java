package dev.sepia.activities.step;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.sepia.activities.sandbox.RunDirectories;
import dev.sepia.activities.sandbox.RunDirectory;
import dev.sepia.activities.tofu.ApplyOutcome;
import dev.sepia.activities.tofu.ApplyProcess;
import dev.sepia.activities.tofu.Events;
import dev.sepia.activities.tofu.OpenTofu;
import dev.sepia.core.apply.ApplyResults;
import dev.sepia.core.apply.Journal;
import dev.sepia.core.apply.Lease;
import dev.sepia.core.apply.Leases;
import dev.sepia.core.change.Turn;
import dev.sepia.core.run.Failure;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.RunSettings;
import dev.sepia.core.storage.DatabaseFailures;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Sees a started apply through: copies its log, journal and checkpoints to the ledger, passes on a cancel, and delivers
 * the final state. It never gives up on the ledger, because until then the state exists on this worker alone.
 */
@Component
class ApplyFollower {
    private static final Logger LOG = LoggerFactory.getLogger(ApplyFollower.class);
    private static final Duration INTERVAL = Duration.ofMillis(500);

    private final OpenTofu openTofu;
    private final RunDirectories directories;
    private final DirectoryLocks locks;
    private final Leases leases;
    private final ApplyResults results;
    private final WorkerIdentity worker;
    private final RunSettings settings;

    ApplyFollower(
            OpenTofu openTofu,
            RunDirectories directories,
            DirectoryLocks locks,
            Leases leases,
            ApplyResults results,
            WorkerIdentity worker,
            RunSettings settings) {
        this.openTofu = openTofu;
        this.directories = directories;
        this.locks = locks;
        this.leases = leases;
        this.results = results;
        this.worker = worker;
        this.settings = settings;
    }

    /** Takes up an apply that this worker started before a restart, or waits for the thread that still follows it. */
    Turn reattach(RunId plan) {
        return locks.holding(plan, () -> {
            leases.owedBy(worker.id(), plan).ifPresent(lease -> {
                Optional<RunDirectory> directory = directories.find(plan.value());
                if (directory.isEmpty()) {
                    leases.forfeit(plan);
                    return;
                }
                follow(lease, directory.get(), openTofu.attach(directory.get(), leases.secrets(lease)));
            });
            return leases.standing(plan);
        });
    }

    /** The caller holds the directory's lock. */
    void follow(Lease claimed, RunDirectory directory, ApplyProcess process) {
        var report = new Report(claimed, process);
        while (true) {
            boolean exited = process.awaitExit(INTERVAL);
            try {
                report.send(exited);
                if (exited) {
                    results.deliver(claimed.id(), exit(process.outcome()));
                    break;
                }
            } catch (RuntimeException failure) {
                if (DatabaseFailures.explain(failure).isPresent()) {
                    LOG.warn("Cannot reach the ledger for the apply {}; trying again", claimed.id());
                } else {
                    LOG.error("Cannot report on the apply {}; trying again", claimed.id(), failure);
                }
                Uninterruptibles.sleepUninterruptibly(INTERVAL.multipliedBy(2));
            }
            switch (report.stopDue()) {
                case NONE -> {}
                case POLITE -> process.stop();
                case FORCED -> process.kill();
            }
        }
        directories.delete(directory);
    }

    /** How far the ledger has been told. It moves only with a commit, so an outage loses nothing. */
    private final class Report {
        private final ApplyProcess process;
        private final LogBudget budget = new LogBudget();
        private Lease lease;
        private @Nullable Path unsentCheckpoint;

        Report(Lease lease, ApplyProcess process) {
            this.lease = lease;
            this.process = process;
        }

        Lease.Stop stopDue() {
            return lease.stopDue(settings.stopGrace());
        }

        /** While OpenTofu runs, this stops after a while: a module that never stops talking must not hold up a cancel. */
        void send(boolean exited) {
            if (!exited) {
                unsentCheckpoint = process.checkpoint().orElse(unsentCheckpoint);
            }
            Instant pause = Instant.now().plus(INTERVAL.multipliedBy(4));
            Events events = process.events(lease.logOffset());
            do {
                var progress = new Leases.Progress(
                        budget.admit(events.lines()),
                        new Journal(events.journal()),
                        events.nextOffset(),
                        unsentCheckpoint);
                lease = leases.renew(lease, progress);
                unsentCheckpoint = null;
                events = process.events(lease.logOffset());
            } while (events.nextOffset() != lease.logOffset()
                    && (exited || Instant.now().isBefore(pause)));
        }
    }

    private static ApplyResults.Exit exit(ApplyOutcome outcome) {
        String code = switch (outcome.status()) {
            case SUCCEEDED -> null;
            case FAILED -> "apply_failed";
            case STOPPED -> "apply_stopped";
            case KILLED -> "apply_killed";
            case NEVER_STARTED -> "apply_not_started";
        };
        return new ApplyResults.Exit(
                code == null ? null : new Failure(code, outcome.message()),
                outcome.status() == ApplyOutcome.Status.KILLED,
                outcome.state());
    }
}
