package dev.sepia.core.run;

import dev.sepia.core.json.WireEnum;
import java.util.List;

public enum RunType implements WireEnum {
    PLAN,
    APPLY,
    DESTROY_PLAN,
    DESTROY_APPLY,
    DRIFT_CHECK;

    public boolean isApply() {
        return this == APPLY || this == DESTROY_APPLY;
    }

    List<StepName> steps() {
        return switch (this) {
            case PLAN, DESTROY_PLAN -> List.of(StepName.SNAPSHOT, StepName.PLAN, StepName.REVIEW);
            case DRIFT_CHECK -> List.of(StepName.SNAPSHOT, StepName.PLAN);
            case DESTROY_APPLY -> List.of(StepName.APPLY);
            case APPLY ->
                List.of(
                        StepName.APPLY,
                        StepName.RECORD_OUTPUTS,
                        StepName.MATERIALIZE_BLUEPRINTS,
                        StepName.RESOLVE_REVISION,
                        StepName.PROVE_OWNERSHIP,
                        StepName.EXCHANGE_TOKEN,
                        StepName.READY_BINDINGS);
        };
    }
}
