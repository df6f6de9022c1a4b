package dev.sepia.workflows.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import io.temporal.client.WorkflowOptions;
import io.temporal.testing.TestWorkflowEnvironment;
import io.temporal.worker.Worker;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class SweepWorkflowTest {
    private static final String QUEUE = "sweeps";

    @Test
    void aBacklogIsWorkedOffToItsEndAcrossSeveralHistories() {
        var backlog = new AtomicInteger(120);
        SweepSteps steps = _ -> backlog.decrementAndGet() > 0;
        try (var temporal = TestWorkflowEnvironment.newInstance()) {
            Worker worker = temporal.newWorker(QUEUE);
            worker.registerWorkflowImplementationTypes(SweepWorkflowImpl.class);
            worker.registerActivitiesImplementations(steps);
            temporal.start();
            var options = WorkflowOptions.newBuilder()
                    .setTaskQueue(QUEUE)
                    .setWorkflowId("sweep")
                    .build();

            temporal.getWorkflowClient()
                    .newWorkflowStub(SweepWorkflow.class, options)
                    .run("drift-checks");

            assertThat(backlog).hasValue(0);
            assertThat(temporal.getWorkflowClient().fetchHistory("sweep").getEvents())
                    .filteredOn(event -> event.hasActivityTaskCompletedEventAttributes())
                    .hasSize(20);
        }
    }
}
