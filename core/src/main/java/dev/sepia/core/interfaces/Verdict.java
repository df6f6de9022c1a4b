package dev.sepia.core.interfaces;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The result of resolving an Interface. Only a Resolved one has values. */
record Verdict(
        Phase phase,
        String reason,
        @Nullable String message,
        @Nullable Map<String, JsonNode> values,
        @Nullable Map<String, Provenance> provenance) {
    static Verdict resolved(Map<String, JsonNode> values, Map<String, Provenance> provenance) {
        return new Verdict(Phase.RESOLVED, "Resolved", null, values, provenance);
    }

    static Verdict unresolved(Phase phase, String reason, String message) {
        return new Verdict(phase, reason, message, null, null);
    }

    static Verdict unresolved(Phase phase, UnresolvedReason reason, String message) {
        return unresolved(phase, reason.wireName(), message);
    }

    static Verdict notReady(UnresolvedReason reason, String message) {
        return unresolved(Phase.NOT_READY, reason, message);
    }

    Condition asCondition(long generation) {
        Condition.Truth truth = switch (phase) {
            case RESOLVED -> Condition.Truth.TRUE;
            case PENDING, UNKNOWN -> Condition.Truth.UNKNOWN;
            case NOT_READY, TERMINATING, RETIRED -> Condition.Truth.FALSE;
        };
        return Condition.now(Condition.READY, truth, reason, message, generation);
    }
}
