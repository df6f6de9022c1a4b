package dev.sepia.workflows.inspection;

import io.temporal.activity.ActivityInterface;

@ActivityInterface
public interface InspectionSteps {
    /** Writes a report or an error to the ledger. */
    void inspect(String inspection);
}
