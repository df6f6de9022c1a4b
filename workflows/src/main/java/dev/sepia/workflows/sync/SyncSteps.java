package dev.sepia.workflows.sync;

import io.temporal.activity.ActivityInterface;

@ActivityInterface
public interface SyncSteps {
    void syncSource(String source);
}
