package dev.sepia.workflows.change;

import dev.sepia.workflows.TemporalConnection;
import io.temporal.api.enums.v1.WorkflowIdConflictPolicy;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;
import io.temporal.common.Priority;
import io.temporal.common.SearchAttributeKey;
import io.temporal.common.SearchAttributes;

/** Starts and wakes change workflows. Both are safe to repeat. */
public final class ChangeClient {
    public static final SearchAttributeKey<String> WORKSPACE = SearchAttributeKey.forKeyword("SepiaWorkspace");
    public static final SearchAttributeKey<String> CAPSULE = SearchAttributeKey.forKeyword("SepiaCapsule");
    public static final SearchAttributeKey<String> PHASE = SearchAttributeKey.forKeyword("SepiaPhase");

    private final WorkflowClient client;

    public ChangeClient(WorkflowClient client) {
        this.client = client;
    }

    public void dispatch(String plan, String workspace, String capsule, boolean wake) {
        WorkflowStub workflow = stub(plan, workspace, capsule);
        if (wake) {
            workflow.signalWithStart("wake", new Object[0], new Object[] {plan});
        } else {
            workflow.start(plan);
        }
    }

    private WorkflowStub stub(String plan, String workspace, String capsule) {
        return client.newUntypedWorkflowStub(
                "Change",
                WorkflowOptions.newBuilder()
                        .setWorkflowId(plan)
                        .setTaskQueue(TemporalConnection.SHARED_QUEUE)
                        .setWorkflowIdConflictPolicy(WorkflowIdConflictPolicy.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING)
                        .setDisableEagerExecution(false)
                        // Workspaces take turns at the workers, however many steps one of them has queued.
                        .setPriority(
                                Priority.newBuilder().setFairnessKey(workspace).build())
                        .setTypedSearchAttributes(SearchAttributes.newBuilder()
                                .set(WORKSPACE, workspace)
                                .set(CAPSULE, capsule)
                                .set(PHASE, Phase.PLANNING.value())
                                .build())
                        .build());
    }
}
