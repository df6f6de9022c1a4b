package dev.sepia.workflows.sweep;

import io.temporal.activity.ActivityInterface;

@ActivityInterface
public interface SweepSteps {
    void sweep(String kind);
}
