package dev.sepia.core.run;

import dev.sepia.core.json.WireEnum;

/** The steps of a change, in order. */
public enum StepName implements WireEnum {
    SNAPSHOT,
    PLAN,
    REVIEW,
    APPLY,
    RECORD_OUTPUTS,
    MATERIALIZE_BLUEPRINTS,
    RESOLVE_REVISION,
    PROVE_OWNERSHIP,
    EXCHANGE_TOKEN,
    READY_BINDINGS;

    public boolean belongsToApply() {
        return compareTo(APPLY) >= 0;
    }
}
