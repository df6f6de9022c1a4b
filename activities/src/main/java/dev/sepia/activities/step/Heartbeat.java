package dev.sepia.activities.step;

import io.temporal.activity.Activity;
import io.temporal.activity.ActivityExecutionContext;
import io.temporal.client.ActivityCompletionException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells Temporal that this worker is alive for as long as an activity runs, whatever the activity is waiting for. */
public final class Heartbeat implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Heartbeat.class);
    private static final Duration INTERVAL = Duration.ofSeconds(1);

    private final CountDownLatch closed = new CountDownLatch(1);

    private Heartbeat() {}

    public static Heartbeat start() {
        var heartbeat = new Heartbeat();
        ActivityExecutionContext context = Activity.getExecutionContext();
        Thread.startVirtualThread(() -> heartbeat.beat(context));
        return heartbeat;
    }

    @Override
    public void close() {
        closed.countDown();
    }

    private void beat(ActivityExecutionContext context) {
        try {
            while (!closed.await(INTERVAL.toMillis(), TimeUnit.MILLISECONDS)) {
                try {
                    context.heartbeat(null);
                } catch (ActivityCompletionException disowned) {
                    // Only the ledger stops work: an apply must deliver its state even if Temporal has forgotten it.
                    LOG.debug("A heartbeat was refused", disowned);
                }
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }
}
