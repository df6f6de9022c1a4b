package dev.sepia.workflows.change;

import io.temporal.activity.ActivityInterface;

/** Runs on the task queue of the one worker that started an apply. */
@ActivityInterface
public interface Reattachment {
    Verdict reattach(String plan);
}
