package dev.sepia.workflows.sync;

import dev.sepia.workflows.TemporalConnection;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowOptions;

public final class SyncClient {
    private final WorkflowClient client;

    public SyncClient(WorkflowClient client) {
        this.client = client;
    }

    public void request(String source) {
        WorkflowOptions options = WorkflowOptions.newBuilder()
                .setWorkflowId(source)
                .setTaskQueue(TemporalConnection.SHARED_QUEUE)
                .build();
        client.newUntypedWorkflowStub("SourceSync", options)
                .signalWithStart("request", new Object[0], new Object[] {source});
    }
}
