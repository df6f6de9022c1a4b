package dev.sepia.core.dependency;

import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.state.StateVersionId;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one Dependency yields at one moment. It is kept with each plan, and holds no values.
 *
 * @param state where the Outputs are from; absent before the producer's first apply
 * @param names the Outputs that are read
 * @param digest of their values, and of where they go
 */
record Reading(
        CapsuleId producer,
        String producerName,
        Dependency.Mode mode,
        @Nullable StateVersionId state,
        Set<String> names,
        String digest) {

    boolean yieldsTheSameAs(Reading other) {
        return producer.equals(other.producer) && mode == other.mode && digest.equals(other.digest);
    }
}
