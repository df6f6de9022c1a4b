package dev.sepia.workflows.sweep;

import io.temporal.activity.ActivityOptions;
import io.temporal.common.RetryOptions;
import io.temporal.workflow.Workflow;
import java.time.Duration;

public final class SweepWorkflowImpl implements SweepWorkflow {
    @Override
    public void run(String kind) {
        var options = ActivityOptions.newBuilder()
                .setSummary(kind)
                .setStartToCloseTimeout(Duration.ofHours(1))
                .setHeartbeatTimeout(Duration.ofSeconds(10))
                // The next tick of the Schedule is the retry.
                .setRetryOptions(RetryOptions.newBuilder().setMaximumAttempts(1).build())
                .build();
        Workflow.newActivityStub(SweepSteps.class, options).sweep(kind);
    }
}
