package dev.sepia.core.binding;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sepia.core.interfaces.Condition;
import dev.sepia.core.interfaces.Conditions;
import dev.sepia.core.storage.StoredAsJson;

/**
 * Whether a binding can be used.
 *
 * @param observedInterfaceRevision the one revision that this status speaks of
 */
public record BindingStatus(Phase phase, long observedInterfaceRevision, Conditions conditions)
        implements StoredAsJson {
    public enum Phase {
        @JsonProperty("Ready")
        READY,
        @JsonProperty("NotReady")
        NOT_READY,
        @JsonProperty("Revoked")
        REVOKED
    }

    Condition ready() {
        return conditions.find(Condition.READY).orElseThrow();
    }
}
