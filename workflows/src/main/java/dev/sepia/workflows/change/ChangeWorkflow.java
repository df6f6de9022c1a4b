package dev.sepia.workflows.change;

import io.temporal.workflow.SignalMethod;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;

@WorkflowInterface
public interface ChangeWorkflow {
    /**
     * Carries one change to its end.
     *
     * @param plan the id of the plan Run, which is also the workflow's id
     */
    @WorkflowMethod(name = "Change")
    void run(String plan);

    /** Makes the workflow read the ledger again. It carries no decision, so sending it by hand achieves nothing. */
    @SignalMethod
    void wake();
}
