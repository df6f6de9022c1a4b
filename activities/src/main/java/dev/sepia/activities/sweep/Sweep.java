package dev.sepia.activities.sweep;

import java.time.Duration;

/** One kind of recurring work. It must be safe to run twice, and to be cut off part of the way. */
public interface Sweep {
    /** Lower-case words joined by dashes, which name the Schedule. */
    String kind();

    Duration interval();

    /** Returns true if work may be left that should not wait for the next interval. */
    boolean run();
}
