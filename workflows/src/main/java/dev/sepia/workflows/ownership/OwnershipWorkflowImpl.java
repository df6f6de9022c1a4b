package dev.sepia.workflows.ownership;

import io.temporal.activity.ActivityOptions;
import io.temporal.common.RetryOptions;
import io.temporal.failure.ActivityFailure;
import io.temporal.workflow.Workflow;
import java.time.Duration;

/** It does not park: a claim that stays unproved says why on its bindings, and is checked again on a schedule. */
public final class OwnershipWorkflowImpl implements OwnershipWorkflow {
    @Override
    public boolean run(String interfaceId) {
        try {
            step("Prove the ownership of the resource URI").proveOwnership(interfaceId);
            step("Exchange a probe token").exchangeToken(interfaceId);
            return true;
        } catch (ActivityFailure _) {
            return false;
        }
    }

    private static OwnershipSteps step(String summary) {
        return Workflow.newActivityStub(
                OwnershipSteps.class,
                ActivityOptions.newBuilder()
                        .setSummary(summary)
                        .setStartToCloseTimeout(Duration.ofMinutes(2))
                        .setHeartbeatTimeout(Duration.ofSeconds(10))
                        .setRetryOptions(
                                RetryOptions.newBuilder().setMaximumAttempts(6).build())
                        .build());
    }
}
