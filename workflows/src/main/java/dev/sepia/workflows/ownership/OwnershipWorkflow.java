package dev.sepia.workflows.ownership;

import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;

@WorkflowInterface
public interface OwnershipWorkflow {
    @WorkflowMethod(name = "Ownership")
    void run(String interfaceId);
}
