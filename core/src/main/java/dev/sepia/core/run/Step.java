package dev.sepia.core.run;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.json.WireEnum;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One step of a Run. The number of the latest attempt is also its fence: an earlier attempt can no longer write. */
public record Step(
        StepName name,
        Status status,
        int attempts,
        @Nullable Instant startedAt,
        @Nullable Instant finishedAt,
        @Nullable Failure error) {
    public enum Status implements WireEnum {
        PENDING,
        RUNNING,
        WAITING,
        SUCCEEDED,
        FAILED,
        SKIPPED
    }

    static Step pending(StepName name) {
        return new Step(name, Status.PENDING, 0, null, null, null);
    }

    Step begin() {
        return new Step(name, Status.RUNNING, attempts + 1, requireNonNullElse(startedAt, Instant.now()), null, null);
    }

    Step become(Status next, @Nullable Failure failure) {
        boolean finished = next == Status.SUCCEEDED || next == Status.FAILED;
        return new Step(name, next, attempts, startedAt, finished ? Instant.now() : null, failure);
    }

    boolean awaitsWorker() {
        return status == Status.PENDING || status == Status.RUNNING;
    }
}
