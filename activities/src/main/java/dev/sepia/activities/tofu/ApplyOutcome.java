package dev.sepia.activities.tofu;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How an apply ended.
 *
 * @param message for users; empty after a success
 * @param state the newest valid state, in a file that the module cannot change; the prior state if none was saved
 */
public record ApplyOutcome(
        Status status, String message, @Nullable Path state) {
    public enum Status {
        SUCCEEDED,
        FAILED,
        /** It was asked to stop, and did so in good order. */
        STOPPED,
        /** It had no chance to save its state, which may therefore lack resources that the journal names. */
        KILLED,
        NEVER_STARTED
    }
}
