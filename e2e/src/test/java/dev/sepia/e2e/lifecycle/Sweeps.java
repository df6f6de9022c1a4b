package dev.sepia.e2e.lifecycle;

import static dev.sepia.e2e.stack.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.stack.DevStack;
import dev.sepia.workflows.sweep.SweepSchedules;
import io.temporal.api.enums.v1.ScheduleOverlapPolicy;
import io.temporal.client.schedules.ScheduleClient;
import io.temporal.client.schedules.ScheduleHandle;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Callable;

/** Brings a sweep's work forward, since no story can wait a day for it. */
public final class Sweeps {
    private Sweeps() {}

    /** Makes the rows that have this value in this column two days older. */
    static void age(String table, String time, String column, String value) throws SQLException {
        try (Connection database = DevStack.shared().database();
                var update = database.prepareStatement("update %s set %2$s = %2$s - interval '2 days' where %3$s = ?"
                        .formatted(table, time, column))) {
            update.setString(1, value);
            assertThat(update.executeUpdate()).isPositive();
        }
    }

    public static void trigger(String kind) {
        schedule(kind).trigger(ScheduleOverlapPolicy.SCHEDULE_OVERLAP_POLICY_BUFFER_ONE);
    }

    /** Waits for what one sweep must achieve without the help of a later one. */
    static void triggerOnce(String kind, Callable<Boolean> done) {
        schedule(kind).pause();
        try {
            trigger(kind);
            await("the work of one sweep").until(done);
        } finally {
            schedule(kind).unpause();
        }
    }

    private static ScheduleHandle schedule(String kind) {
        return ScheduleClient.newInstance(DevStack.shared().temporal().getWorkflowServiceStubs())
                .getHandle(SweepSchedules.idOf(kind));
    }
}
