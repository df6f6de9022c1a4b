package dev.sepia.workflows.change;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What the ledger says about a step, once its activity has done what it could. */
public record Verdict(Kind kind, long waitSeconds, @Nullable String workerId) {
    public static final Verdict DONE = new Verdict(Kind.DONE, 0, null);
    public static final Verdict DUE = new Verdict(Kind.DUE, 0, null);
    public static final Verdict ENDED = new Verdict(Kind.ENDED, 0, null);

    public enum Kind {
        DONE,
        /** A ledger step found work that needs a regular activity. */
        DUE,
        /** No step follows: the change is complete, or was rejected, cancelled or replaced, or has expired. */
        ENDED,
        /** A person must approve or retry. */
        WAIT,
        /** The apply has started on one worker, and only that worker can follow it. */
        REATTACH
    }

    public static Verdict waitFor(Duration time) {
        return new Verdict(Kind.WAIT, Math.max(1, time.toSeconds() + 1), null);
    }

    public static Verdict reattachOn(String workerId) {
        return new Verdict(Kind.REATTACH, 0, workerId);
    }
}
