package dev.sepia.workflows.change;

import io.temporal.activity.ActivityInterface;

/** The steps that are one transaction each. Each takes the plan Run's id and is safe to repeat. */
@ActivityInterface
public interface LedgerSteps {
    Verdict review(String plan);

    Verdict recordOutputs(String plan);

    Verdict materializeBlueprints(String plan);

    Verdict resolveRevision(String plan);

    /** Answers {@code DUE} if there is a proof to look for. Otherwise it completes that step by itself. */
    Verdict claimResources(String plan);

    Verdict exchangeToken(String plan);

    Verdict readyBindings(String plan);

    /** Marks the step as failed, so that a person can retry it. */
    Verdict park(String plan, ChangeStep step);

    /** Returns false if the ledger has more work after all. */
    boolean close(String plan);
}
