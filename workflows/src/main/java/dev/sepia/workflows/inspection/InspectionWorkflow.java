package dev.sepia.workflows.inspection;

import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;

@WorkflowInterface
public interface InspectionWorkflow {
    @WorkflowMethod(name = "Inspection")
    void run(String inspection);
}
