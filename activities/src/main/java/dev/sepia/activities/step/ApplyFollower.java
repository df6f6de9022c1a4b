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
import dev.sepia.core.plan.SavedPlans;
import dev.sepia.core.run.Failure;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.RunSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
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
    private final SavedPlans plans;
    private final WorkerIdentity worker;
    private final RunSettings settings;

    ApplyFollower(
            OpenTofu openTofu,
            RunDirectories directories,
            DirectoryLocks locks,
            Leases leases,
            ApplyResults results,
            SavedPlans plans,
            WorkerIdentity worker,
            RunSettings settings) {
        this.openTofu = openTofu;
        this.directories = directories;
        this.locks = locks;
        this.leases = leases;
        this.results = results;
        this.plans = plans;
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
                Set<String> secrets =
                        plans.configuration(plan).variables().secrets().all();
                follow(lease, directory.get(), openTofu.attach(directory.get(), secrets));
            });
            return leases.standing(plan);
        });
    }

    /** The caller holds the directory's lock. */
    void follow(Lease claimed, RunDirectory directory, ApplyProcess process) {
        var budget = new LogBudget();
        Lease lease = claimed;
        while (true) {
            boolean exited = process.awaitExit(INTERVAL);
            try {
                lease = report(lease, process, budget, exited);
                if (exited) {
                    results.deliver(lease.id(), exit(process.outcome()));
                    break;
                }
            } catch (RuntimeException failure) {
                LOG.warn("Cannot yet report on the apply {}; trying again", lease.id(), failure);
                Uninterruptibles.sleepUninterruptibly(INTERVAL.multipliedBy(2));
            }
            switch (lease.stopDue(settings.stopGrace())) {
                case NONE -> {}
                case POLITE -> process.stop();
                case FORCED -> process.kill();
            }
        }
        directories.delete(directory);
    }

    private Lease report(Lease before, ApplyProcess process, LogBudget budget, boolean exited) {
        Lease lease = before;
        Path checkpoint = exited ? null : process.checkpoint().orElse(null);
        Events events = process.events(lease.logOffset());
        do {
            var progress =
                    new Leases.Progress(budget.admit(events.lines()), journal(events), events.nextOffset(), checkpoint);
            lease = leases.renew(lease, progress);
            checkpoint = null;
            events = process.events(lease.logOffset());
            // A module that never stops talking must not keep a cancel from being passed on.
        } while (events.nextOffset() != lease.logOffset()
                && (exited || lease.stopDue(settings.stopGrace()) == Lease.Stop.NONE));
        return lease;
    }

    private static Journal journal(Events events) {
        return new Journal(events.journal().stream()
                .map(entry -> new Journal.Entry(
                        Journal.Kind.valueOf(entry.kind().name()), entry.action(), entry.address(), entry.id()))
                .toList());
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
