package dev.sepia.e2e.crashes;

import static dev.sepia.e2e.stack.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.stack.Cluster;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Team;
import dev.sepia.workflows.change.ChangeClient;
import io.temporal.api.common.v1.WorkflowExecution;
import io.temporal.api.history.v1.HistoryEvent;
import io.temporal.api.workflowservice.v1.ResetWorkflowExecutionRequest;
import io.temporal.client.WorkflowStub;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Whoever can reach Temporal can rewind a workflow. The ledger decides all the same. */
class ResettingTheWorkflowTest {
    private final Cluster cluster = Cluster.shared();

    @Test
    void noResetDuringAnApplyOrAfterItAppliesAgain() throws IOException {
        var apply = HeldApply.start(cluster);
        String plan = apply.run().text("planRunId");

        for (ResetWorkflowExecutionRequest reset : everyReset(plan)) {
            send(reset);
            await("the new run to reach the apply").until(() -> isApplying(plan));
        }
        apply.release();
        apply.assertAppliedOnce();
        awaitEnd(plan);

        JsonNode before = apply.now().json();
        List<ResetWorkflowExecutionRequest> resets = everyReset(plan);
        assertThat(resets).hasSizeGreaterThan(4);
        for (ResetWorkflowExecutionRequest reset : resets) {
            send(reset);
            awaitEnd(plan);
        }
        apply.assertAppliedOnce();
        assertThat(apply.now().json()).isEqualTo(before);
    }

    @Test
    void noResetAppliesAgainWhatFailedOrRevivesWhatWasRejected() throws IOException {
        var failed = HeldApply.start(cluster);
        failed.release("exit 1");
        JsonNode before = failed.awaitDelivery().is("failed").json();
        Team team = failed.team();
        RunJson rejected = team.planInstall("rejected", cluster.serve(Modules.of(Modules.GREETER)));
        team.api().post(rejected.path() + "/reject").ok();
        awaitEnd(rejected.id());

        String plan = failed.run().text("planRunId");
        for (ResetWorkflowExecutionRequest reset : everyReset(plan)) {
            send(reset);
            await("the new run to park").until(() -> phase(plan).equals("parked"));
        }
        for (ResetWorkflowExecutionRequest reset : everyReset(rejected.id())) {
            send(reset);
            awaitEnd(rejected.id());
        }

        assertThat(failed.now().json()).isEqualTo(before);
        assertThat(failed.stateKinds()).containsExactly("partial");
        assertThat(team.run(rejected.id()).is("cancelled").json().has("applyRunId"))
                .isFalse();
    }

    /** One for each point of the current run that Temporal can go back to. */
    private List<ResetWorkflowExecutionRequest> everyReset(String plan) {
        WorkflowExecution execution = workflow(plan).describe().getExecution();
        return cluster.temporal().fetchHistory(plan, execution.getRunId()).getEvents().stream()
                .filter(HistoryEvent::hasWorkflowTaskCompletedEventAttributes)
                .map(event -> ResetWorkflowExecutionRequest.newBuilder()
                        .setNamespace("default")
                        .setWorkflowExecution(execution)
                        .setWorkflowTaskFinishEventId(event.getEventId())
                        .setRequestId(UUID.randomUUID().toString())
                        .setReason("A person tries the button")
                        .build())
                .toList();
    }

    private void send(ResetWorkflowExecutionRequest reset) {
        var _ = cluster.temporal().getWorkflowServiceStubs().blockingStub().resetWorkflowExecution(reset);
    }

    private boolean isApplying(String plan) {
        return workflow(plan).describe().getRawDescription().getPendingActivitiesList().stream()
                .anyMatch(activity -> activity.getActivityType().getName().equals("Reattach"));
    }

    private String phase(String plan) {
        return workflow(plan).describe().getTypedSearchAttributes().get(ChangeClient.PHASE);
    }

    private void awaitEnd(String plan) {
        workflow(plan).getResult(Void.class);
    }

    private WorkflowStub workflow(String plan) {
        return cluster.temporal().newUntypedWorkflowStub(plan);
    }
}
