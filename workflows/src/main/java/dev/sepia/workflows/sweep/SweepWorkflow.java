package dev.sepia.workflows.sweep;

import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;

@WorkflowInterface
public interface SweepWorkflow {
    @WorkflowMethod(name = "Sweep")
    void run(String kind);
}
