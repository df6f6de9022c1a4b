package dev.sepia.workflows.ownership;

import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;

@WorkflowInterface
public interface OwnershipWorkflow {
    /** Returns false if the claim stayed unproved. */
    @WorkflowMethod(name = "Ownership")
    boolean run(String interfaceId);
}
