package dev.sepia.workflows.inspection;

import dev.sepia.workflows.TemporalConnection;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowOptions;

/** Starts inspection workflows. */
public record InspectionClient(WorkflowClient client) {
    public void dispatch(String inspection) {
        var options = WorkflowOptions.newBuilder()
                .setWorkflowId(inspection)
                .setTaskQueue(TemporalConnection.SHARED_QUEUE)
                .build();
        client.newUntypedWorkflowStub("Inspection", options).start(inspection);
    }
}
