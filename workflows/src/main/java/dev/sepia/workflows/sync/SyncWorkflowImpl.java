package dev.sepia.workflows.sync;

import io.temporal.activity.ActivityOptions;
import io.temporal.common.RetryOptions;
import io.temporal.workflow.Workflow;
import java.time.Duration;

/** One for each Source, so that a burst of deliveries makes one sync and at most one more after it. */
public final class SyncWorkflowImpl implements SyncWorkflow {
    private boolean requested;

    @Override
    public void run(String source) {
        var options = ActivityOptions.newBuilder()
                .setSummary("Ask the remote where its refs point")
                .setStartToCloseTimeout(Duration.ofMinutes(30))
                .setHeartbeatTimeout(Duration.ofSeconds(10))
                .setRetryOptions(RetryOptions.newBuilder().setMaximumAttempts(3).build())
                .build();
        requested = false;
        Workflow.newActivityStub(SyncSteps.class, options).syncSource(source);
        if (requested) {
            Workflow.continueAsNew(source);
        }
    }

    @Override
    public void request() {
        requested = true;
    }
}
