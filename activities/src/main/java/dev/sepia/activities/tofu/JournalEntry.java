package dev.sepia.activities.tofu;

import org.jspecify.annotations.Nullable;

/** A step of an apply, as OpenTofu reported it before saving any state. */
public record JournalEntry(
        Kind kind, String action, String address, @Nullable String id) {
    public enum Kind {
        STARTED,
        COMPLETED,
        ERRORED
    }
}
