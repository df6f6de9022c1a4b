package dev.sepia.core.interfaces;

import dev.sepia.core.json.WireEnum;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

public record Condition(
        String type,
        Truth status,
        @Nullable String reason,
        @Nullable String message,
        long observedGeneration,
        Instant lastTransitionAt) {
    public static final String READY = "Ready";
    public static final String DRIFTED = "Drifted";
    public static final String OBSERVATION_PENDING = "ObservationPending";
    public static final String BLUEPRINT_CONFLICT = "BlueprintConflict";

    public enum Truth implements WireEnum {
        TRUE,
        FALSE,
        UNKNOWN
    }

    public static Condition now(
            String type, Truth status, @Nullable String reason, @Nullable String message, long generation) {
        return new Condition(type, status, reason, message, generation, Instant.now());
    }

    Condition since(Instant transition) {
        return new Condition(type, status, reason, message, observedGeneration, transition);
    }

    Condition observing(long generation) {
        return new Condition(type, status, reason, message, generation, lastTransitionAt);
    }
}
