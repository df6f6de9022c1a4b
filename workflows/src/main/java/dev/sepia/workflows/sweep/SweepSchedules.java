package dev.sepia.workflows.sweep;

import dev.sepia.workflows.TemporalConnection;
import io.grpc.Status;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.schedules.Schedule;
import io.temporal.client.schedules.ScheduleActionStartWorkflow;
import io.temporal.client.schedules.ScheduleAlreadyRunningException;
import io.temporal.client.schedules.ScheduleClient;
import io.temporal.client.schedules.ScheduleClientOptions;
import io.temporal.client.schedules.ScheduleException;
import io.temporal.client.schedules.ScheduleIntervalSpec;
import io.temporal.client.schedules.ScheduleOptions;
import io.temporal.client.schedules.ScheduleSpec;
import io.temporal.client.schedules.ScheduleUpdate;
import java.time.Duration;
import java.util.List;

public final class SweepSchedules {
    private final ScheduleClient schedules;

    public SweepSchedules(WorkflowClient client) {
        schedules = ScheduleClient.newInstance(
                client.getWorkflowServiceStubs(),
                ScheduleClientOptions.newBuilder()
                        .setNamespace(client.getOptions().getNamespace())
                        .build());
    }

    public boolean exists(String kind) {
        try {
            var _ = schedules.getHandle(idOf(kind)).describe();
            return true;
        } catch (ScheduleException failure) {
            if (Status.fromThrowable(failure).getCode() == Status.Code.NOT_FOUND) {
                return false;
            }
            throw failure;
        }
    }

    public static String idOf(String kind) {
        return "sepia-" + kind;
    }

    /** Creates the Schedule, or corrects its interval. One that an operator paused stays paused. */
    public void upsert(String kind, Duration interval) {
        ScheduleSpec spec = ScheduleSpec.newBuilder()
                .setIntervals(List.of(new ScheduleIntervalSpec(interval)))
                .build();
        var start = ScheduleActionStartWorkflow.newBuilder()
                .setWorkflowType(SweepWorkflow.class)
                .setArguments(kind)
                .setOptions(WorkflowOptions.newBuilder()
                        .setWorkflowId(idOf(kind))
                        .setTaskQueue(TemporalConnection.SHARED_QUEUE)
                        .build())
                .build();
        try {
            schedules.createSchedule(
                    idOf(kind),
                    Schedule.newBuilder().setAction(start).setSpec(spec).build(),
                    ScheduleOptions.newBuilder().build());
        } catch (ScheduleAlreadyRunningException exists) {
            schedules
                    .getHandle(idOf(kind))
                    .update(current -> new ScheduleUpdate(
                            Schedule.newBuilder(current.getDescription().getSchedule())
                                    .setAction(start)
                                    .setSpec(spec)
                                    .build()));
        }
    }
}
