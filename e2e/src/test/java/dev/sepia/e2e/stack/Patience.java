package dev.sepia.e2e.stack;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

public final class Patience {
    private Patience() {}

    public static ConditionFactory await() {
        return await("the story");
    }

    /** Long enough for several of Temporal's timeouts in a row, on a busy machine. */
    public static ConditionFactory await(String what) {
        return Awaitility.await(what)
                .atMost(Duration.ofMinutes(3))
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(200));
    }
}
