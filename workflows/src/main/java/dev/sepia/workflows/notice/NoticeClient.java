package dev.sepia.workflows.notice;

import io.temporal.api.enums.v1.WorkflowIdConflictPolicy;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowOptions;

/** Starts a notice's workflow, unless it is running. */
public final class NoticeClient {
    public static final String QUEUE = "sepia-notices";

    private final WorkflowClient client;

    public NoticeClient(WorkflowClient client) {
        this.client = client;
    }

    public void dispatch(String noticeId) {
        var options = WorkflowOptions.newBuilder()
                .setWorkflowId(noticeId)
                .setTaskQueue(QUEUE)
                .setWorkflowIdConflictPolicy(WorkflowIdConflictPolicy.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING)
                .build();
        client.newUntypedWorkflowStub("Notice", options).start(noticeId);
    }
}
