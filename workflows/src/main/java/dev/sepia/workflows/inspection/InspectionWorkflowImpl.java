package dev.sepia.workflows.inspection;

import io.temporal.activity.ActivityOptions;
import io.temporal.common.RetryOptions;
import io.temporal.workflow.Workflow;
import java.time.Duration;

public final class InspectionWorkflowImpl implements InspectionWorkflow {
    @Override
    public void run(String inspection) {
        var options = ActivityOptions.newBuilder()
                .setSummary("Fetch the module and read what it declares")
                // The ledger enforces the real limit. This is only a backstop.
                .setScheduleToCloseTimeout(Duration.ofHours(1))
                .setHeartbeatTimeout(Duration.ofSeconds(10))
                .setRetryOptions(RetryOptions.newBuilder().setMaximumAttempts(3).build())
                .build();
        Workflow.newActivityStub(InspectionSteps.class, options).inspect(inspection);
    }
}
