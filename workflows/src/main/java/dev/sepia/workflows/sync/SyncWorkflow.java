package dev.sepia.workflows.sync;

import io.temporal.workflow.SignalMethod;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;

@WorkflowInterface
public interface SyncWorkflow {
    @WorkflowMethod(name = "SourceSync")
    void run(String source);

    @SignalMethod
    void request();
}
