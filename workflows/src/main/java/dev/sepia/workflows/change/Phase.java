package dev.sepia.workflows.change;

import io.temporal.workflow.Workflow;
import java.util.Locale;

/** Where a change stands, as the search attribute {@code SepiaPhase} has it. */
enum Phase {
    PLANNING,
    REVIEW,
    APPLYING,
    PARKED,
    ENDED;

    String value() {
        return name().toLowerCase(Locale.ROOT);
    }

    void show() {
        if (!value().equals(Workflow.getTypedSearchAttributes().get(ChangeClient.PHASE))) {
            Workflow.upsertTypedSearchAttributes(ChangeClient.PHASE.valueSet(value()));
        }
    }
}
