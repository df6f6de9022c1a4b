package dev.sepia.workflows.change;

import io.temporal.activity.ActivityInterface;

/** The steps that use the network or start a process. Each takes the plan Run's id and is safe to repeat. */
@ActivityInterface
public interface ProcessSteps {
    Verdict snapshot(String plan);

    Verdict plan(String plan);

    /** Only the preparation is ever repeated. Once OpenTofu has started, a second call names the worker that has it. */
    Verdict apply(String plan);

    Verdict proveOwnership(String plan);
}
