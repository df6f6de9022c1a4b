package dev.sepia.core.capsule;

import dev.sepia.core.json.WireEnum;
import dev.sepia.core.storage.StoredAsJson;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Why a Capsule may need a new plan, in words for its owner. A successful apply clears it. */
public record Staleness(Map<Cause, String> reasons) implements StoredAsJson {
    public static final Staleness NONE = new Staleness(Map.of());

    public enum Cause implements WireEnum {
        SOURCE,
        DRIFT,
        DEPENDENCY
    }

    /** A null reason clears the cause. */
    Staleness with(Cause cause, @Nullable String reason) {
        var next = new TreeMap<>(reasons);
        next.compute(cause, (_, _) -> reason);
        return new Staleness(next);
    }
}
