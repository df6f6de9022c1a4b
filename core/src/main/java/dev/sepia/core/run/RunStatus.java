package dev.sepia.core.run;

import dev.sepia.core.json.WireEnum;
import java.util.Set;

/** The table of transitions. docs/runs.md says what causes each. */
public enum RunStatus implements WireEnum {
    QUEUED,
    RUNNING,
    WAITING_APPROVAL,
    SUCCEEDED,
    FAILED,
    CANCELLED,
    EXPIRED;

    boolean canBecome(RunStatus next) {
        Set<RunStatus> allowed = switch (this) {
            case QUEUED -> Set.of(RUNNING, FAILED, CANCELLED);
            case RUNNING -> Set.of(WAITING_APPROVAL, SUCCEEDED, FAILED, CANCELLED);
            case WAITING_APPROVAL, SUCCEEDED -> Set.of(SUCCEEDED, CANCELLED, EXPIRED);
            case FAILED -> Set.of(QUEUED, RUNNING, CANCELLED);
            case CANCELLED, EXPIRED -> Set.of();
        };
        return allowed.contains(next);
    }

    public boolean isActive() {
        return this == QUEUED || this == RUNNING;
    }
}
