package dev.sepia.core.change;

import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.run.Run;
import dev.sepia.core.run.Step;
import dev.sepia.core.run.StepName;
import java.time.Instant;

/** The ledger's answer to a workflow that has reached a step. */
public sealed interface Turn {
    Turn DONE = new Done();
    Turn ENDED = new Ended();
    Turn DUE = new Due();

    /** The step has succeeded: go on to the next. */
    record Done() implements Turn {}

    /** There is no next step. */
    record Ended() implements Turn {}

    /** The step has work that needs the network, and no attempt has begun. */
    record Due() implements Turn {}

    /** A person must act. Ask again when woken, or at this time. */
    record Wait(Instant until) implements Turn {}

    /** The step is this caller's to do, until a later attempt begins. The records are as they were when it began. */
    record Attempt(Capsule capsule, Change change, Run run, StepName step) implements Turn {
        boolean isCurrentIn(Run now) {
            Step current = now.step(step);
            return current.status() == Step.Status.RUNNING
                    && current.attempts() == run.step(step).attempts();
        }
    }

    /** The apply has started, and only the worker that holds its lease can see it through. */
    record Leased(String workerId) implements Turn {}
}
