package dev.sepia.worker;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.installation.TemporalSettings;
import dev.sepia.workflows.TemporalConnection;
import io.grpc.StatusRuntimeException;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Lets a worker start while Temporal is down, by holding back what cannot begin without it. */
@Component
public class TemporalWait {
    private static final Logger LOG = LoggerFactory.getLogger(TemporalWait.class);
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final TemporalConnection temporal;
    private final TemporalSettings settings;
    private final Queue<Runnable> held = new ConcurrentLinkedQueue<>();

    TemporalWait(TemporalConnection temporal, TemporalSettings settings) {
        this.temporal = temporal;
        this.settings = settings;
    }

    public boolean isOver() {
        return held.isEmpty();
    }

    /** Runs it now if Temporal answers, and otherwise once it does. An answer that refuses stops the worker's start. */
    void then(Runnable start) {
        if (isOver() && answers()) {
            start.run();
        } else {
            held.add(start);
        }
    }

    @Scheduled(initialDelay = 2, fixedDelay = 2, timeUnit = TimeUnit.SECONDS)
    void tryAgain() {
        try {
            for (Runnable start = held.peek(); start != null && answers(); start = held.peek()) {
                start.run();
                held.remove(start);
            }
        } catch (RuntimeException refused) {
            LOG.warn("Cannot take work yet: {}", refused.getMessage());
        }
    }

    @EventListener(ContextClosedEvent.class)
    void giveUp() {
        held.clear();
    }

    private boolean answers() {
        try {
            temporal.requireNamespace(PATIENCE);
            return true;
        } catch (StatusRuntimeException failure) {
            String problem = settings.cannotUse(failure.getStatus().getCode());
            return switch (failure.getStatus().getCode()) {
                case UNAVAILABLE, DEADLINE_EXCEEDED -> {
                    LOG.warn("Waiting for Temporal. {}", problem);
                    yield false;
                }
                default -> throw ErrorCode.UNAVAILABLE.exception(problem).causedBy(failure);
            };
        }
    }
}
