package dev.sepia.workflows.change;

import dev.sepia.workflows.TemporalConnection;
import io.temporal.activity.ActivityOptions;
import io.temporal.activity.LocalActivityOptions;
import io.temporal.common.RetryOptions;
import io.temporal.workflow.Workflow;
import java.time.Duration;

/** The timeouts and retries of each kind of activity. */
final class Stubs {
    /** The ledger enforces the real time limit of a Run, and stops OpenTofu gently. This is only a backstop. */
    private static final Duration LONGEST_PROCESS = Duration.ofDays(2);

    private static final Duration HEARTBEAT_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration WAIT_FOR_OWN_WORKER = Duration.ofSeconds(10);
    private static final RetryOptions UNTIL_IT_WORKS =
            RetryOptions.newBuilder().setMaximumInterval(Duration.ofSeconds(10)).build();
    /** Enough for a failover of the ledger, and for the open polls of a frozen worker, which each swallow an attempt. */
    private static final RetryOptions A_FEW_TIMES =
            RetryOptions.newBuilder(UNTIL_IT_WORKS).setMaximumAttempts(10).build();

    private Stubs() {}

    static ProcessSteps process(String summary) {
        return Workflow.newActivityStub(
                ProcessSteps.class, heartbeating(summary).build());
    }

    /** A missing proof usually needs a person, who should hear of it within seconds. */
    static ProcessSteps proof(String summary) {
        var briefly = RetryOptions.newBuilder().setMaximumAttempts(4).build();
        return Workflow.newActivityStub(
                ProcessSteps.class,
                heartbeating(summary).setRetryOptions(briefly).build());
    }

    static Reattachment onWorker(String workerId) {
        return Workflow.newActivityStub(
                Reattachment.class,
                heartbeating("Follow the apply on the worker that started it")
                        .setTaskQueue(TemporalConnection.ownQueue(workerId))
                        .setScheduleToStartTimeout(WAIT_FOR_OWN_WORKER)
                        .build());
    }

    static LedgerSteps ledger(String summary) {
        return local(summary, A_FEW_TIMES);
    }

    /** For the writes that record a failure or an end: they outlast an outage of the ledger. */
    static LedgerSteps persistent(String summary) {
        return local(summary, UNTIL_IT_WORKS);
    }

    private static ActivityOptions.Builder heartbeating(String summary) {
        return ActivityOptions.newBuilder()
                .setSummary(summary)
                .setStartToCloseTimeout(LONGEST_PROCESS)
                .setHeartbeatTimeout(HEARTBEAT_TIMEOUT)
                .setRetryOptions(A_FEW_TIMES);
    }

    private static LedgerSteps local(String summary, RetryOptions retries) {
        return Workflow.newLocalActivityStub(
                LedgerSteps.class,
                LocalActivityOptions.newBuilder()
                        .setSummary(summary)
                        .setStartToCloseTimeout(Duration.ofMinutes(2))
                        .setRetryOptions(retries)
                        .build());
    }
}
