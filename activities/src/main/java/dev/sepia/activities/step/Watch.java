package dev.sepia.activities.step;

import dev.sepia.core.change.StepGate;
import dev.sepia.core.change.Turn.Attempt;
import dev.sepia.core.run.LogLine;
import dev.sepia.core.run.RunLogs;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one attempt in touch with the ledger: its log goes there as it grows, and it learns when to stop. */
final class Watch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Watch.class);
    private static final Duration INTERVAL = Duration.ofMillis(500);

    private final Attempt attempt;
    private final StepGate gate;
    private final RunLogs logs;
    private final Instant deadline;
    private final CountDownLatch closed = new CountDownLatch(1);
    private final LogBudget budget = new LogBudget();
    private final List<LogLine> pending = new ArrayList<>();
    private long flushedAt;
    private volatile boolean disowned;

    Watch(Attempt attempt, StepGate gate, RunLogs logs, Duration timeLimit) {
        this.attempt = attempt;
        this.gate = gate;
        this.logs = logs;
        this.deadline = Instant.now().plus(timeLimit);
        Thread.startVirtualThread(this::watch);
    }

    /** True once the Run was cancelled or replaced, a later attempt has begun, or the time limit has passed. */
    boolean mustStop() {
        return disowned || isOutOfTime();
    }

    boolean isOutOfTime() {
        return Instant.now().isAfter(deadline);
    }

    synchronized void log(LogLine line) {
        pending.addAll(budget.admit(List.of(line)));
        if (budget.spent() - flushedAt >= LogBudget.BATCH_CHARACTERS) {
            flush();
        }
    }

    /** Call it before the step's end is recorded: a reader takes the log of an ended Run to be whole. */
    synchronized void flush() {
        if (!pending.isEmpty()) {
            logs.append(attempt.run().id(), List.copyOf(pending));
            pending.clear();
            flushedAt = budget.spent();
        }
    }

    @Override
    public void close() {
        closed.countDown();
        flush();
    }

    private void watch() {
        try {
            while (!closed.await(INTERVAL.toMillis(), TimeUnit.MILLISECONDS)) {
                try {
                    flush();
                    disowned = disowned || !gate.isCurrent(attempt);
                } catch (RuntimeException outage) {
                    LOG.warn("Cannot reach the ledger for {}: {}", attempt.run().id(), outage.getMessage());
                }
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }
}
