package dev.sepia.core.interfaces;

import dev.sepia.core.storage.StoredAsJson;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What Sepia last found when it resolved an Interface.
 *
 * @param resolvedRevision moves only when the spec, the phase or a resolved value changes
 */
public record InterfaceStatus(
        Phase phase,
        long observedGeneration,
        long resolvedRevision,
        @Nullable Map<String, JsonNode> resolvedInputs,
        @Nullable Map<String, Provenance> provenance,
        Conditions conditions)
        implements StoredAsJson {
    static final InterfaceStatus NEW = new InterfaceStatus(Phase.PENDING, 0, 0, null, null, Conditions.NONE);

    /** Why it is not Resolved, in words for its users. */
    public String problem() {
        return conditions
                .find(Condition.READY)
                .map(Condition::message)
                .orElse("Its spec is new, and the apply has not resolved it yet.");
    }

    /** Empty if it is Resolved, or if its inputs were not looked at: its spec is new, or someone retired it. */
    public Optional<UnresolvedReason.Stage> stoppedAt() {
        return conditions.find(Condition.READY).map(Condition::reason).flatMap(UnresolvedReason::stageOf);
    }

    /** A new spec passes through Pending, which is how its next verdict comes to move the revision. */
    InterfaceStatus pending() {
        return new InterfaceStatus(
                Phase.PENDING, observedGeneration, resolvedRevision, null, null, conditions.without(Condition.READY));
    }

    InterfaceStatus after(Verdict verdict, long generation) {
        boolean moved = verdict.phase() != phase || !Objects.equals(verdict.values(), resolvedInputs);
        return new InterfaceStatus(
                verdict.phase(),
                generation,
                moved ? resolvedRevision + 1 : resolvedRevision,
                verdict.values(),
                verdict.provenance(),
                conditions.with(verdict.asCondition(generation)));
    }

    /** For a new generation with the same spec, which the last verdict still answers. */
    InterfaceStatus observing(long generation) {
        return conditions
                .find(Condition.READY)
                .map(ready -> conditions.with(ready.observing(generation)))
                .map(next -> new InterfaceStatus(phase, generation, resolvedRevision, resolvedInputs, provenance, next))
                .orElse(this);
    }

    InterfaceStatus with(Conditions next) {
        return new InterfaceStatus(phase, observedGeneration, resolvedRevision, resolvedInputs, provenance, next);
    }

    InterfaceStatus withoutDetails() {
        return new InterfaceStatus(phase, observedGeneration, resolvedRevision, null, null, Conditions.NONE);
    }
}
