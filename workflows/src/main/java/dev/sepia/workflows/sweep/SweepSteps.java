package dev.sepia.workflows.sweep;

import io.temporal.activity.ActivityInterface;

@ActivityInterface
public interface SweepSteps {
    /** Does one round. Returns true if another should follow. */
    boolean sweep(String kind);
}
