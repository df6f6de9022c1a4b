package dev.sepia.workflows.sweep;

import io.temporal.activity.ActivityOptions;
import io.temporal.common.RetryOptions;
import io.temporal.workflow.Workflow;
import java.time.Duration;

/** Goes on while there is a backlog. Between its rounds it holds no slot, which the work that it started may need. */
public final class SweepWorkflowImpl implements SweepWorkflow {
    private static final Duration BETWEEN_ROUNDS = Duration.ofSeconds(2);
    private static final int ROUNDS_PER_HISTORY = 100;

    @Override
    public void run(String kind) {
        var options = ActivityOptions.newBuilder()
                .setSummary(kind)
                .setStartToCloseTimeout(Duration.ofHours(1))
                .setHeartbeatTimeout(Duration.ofSeconds(10))
                // The next tick of the Schedule is the retry.
                .setRetryOptions(RetryOptions.newBuilder().setMaximumAttempts(1).build())
                .build();
        SweepSteps steps = Workflow.newActivityStub(SweepSteps.class, options);
        for (int round = 0; round < ROUNDS_PER_HISTORY; round++) {
            if (!steps.sweep(kind)) {
                return;
            }
            Workflow.sleep(BETWEEN_ROUNDS);
        }
        Workflow.continueAsNew(kind);
    }
}
