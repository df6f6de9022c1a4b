package dev.sepia.core.polling;

import dev.sepia.core.run.Failure;
import dev.sepia.core.run.RunStatus;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a Source is watched, and how its latest sync went.
 *
 * @param autoSync whether it is polled; a webhook or a person can ask for a sync either way
 */
public record SourceWatch(
        boolean autoSync,
        boolean webhook,
        @Nullable Instant requestedAt,
        @Nullable Instant startedAt,
        @Nullable Instant finishedAt,
        @Nullable Failure failure) {

    static final SourceWatch UNTOUCHED = new SourceWatch(true, false, null, null, null, null);

    /** Empty until a first sync is asked for or begins. */
    public Optional<RunStatus> status() {
        if (requestedAt != null) {
            return Optional.of(RunStatus.QUEUED);
        }
        if (startedAt == null) {
            return Optional.empty();
        }
        if (finishedAt == null) {
            return Optional.of(RunStatus.RUNNING);
        }
        return Optional.of(failure == null ? RunStatus.SUCCEEDED : RunStatus.FAILED);
    }

    boolean isSyncing() {
        return status().filter(RunStatus::isActive).isPresent();
    }
}
