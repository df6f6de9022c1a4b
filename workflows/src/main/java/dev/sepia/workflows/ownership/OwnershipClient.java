package dev.sepia.workflows.ownership;

import static io.temporal.api.enums.v1.WorkflowIdConflictPolicy.WORKFLOW_ID_CONFLICT_POLICY_TERMINATE_EXISTING;
import static io.temporal.api.enums.v1.WorkflowIdConflictPolicy.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING;

import dev.sepia.workflows.TemporalConnection;
import dev.sepia.workflows.change.ChangeClient;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowOptions;
import io.temporal.common.SearchAttributes;

/** Starts ownership workflows, at most one at a time for an Interface. */
public final class OwnershipClient {
    private final WorkflowClient client;

    public OwnershipClient(WorkflowClient client) {
        this.client = client;
    }

    public static String idOf(String interfaceId) {
        return "ownership-" + interfaceId;
    }

    /** With {@code afresh}, a workflow that is waiting between attempts gives way to one that checks at once. */
    public void dispatch(String interfaceId, String workspace, boolean afresh) {
        var options = WorkflowOptions.newBuilder()
                .setWorkflowId(idOf(interfaceId))
                .setTaskQueue(TemporalConnection.SHARED_QUEUE)
                .setWorkflowIdConflictPolicy(
                        afresh
                                ? WORKFLOW_ID_CONFLICT_POLICY_TERMINATE_EXISTING
                                : WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING)
                .setTypedSearchAttributes(SearchAttributes.newBuilder()
                        .set(ChangeClient.WORKSPACE, workspace)
                        .build())
                .build();
        client.newUntypedWorkflowStub("Ownership", options).start(interfaceId);
    }
}
