package dev.sepia.core.apply;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What may exist without being in the state, after OpenTofu was killed or its worker was lost. */
public record Recovery(List<Unrecorded> unrecorded, List<InFlight> inFlight) {
    /** Created for certain. The id is absent where the provider gave none, or it is secret. */
    public record Unrecorded(String address, @Nullable String id) {}

    /** Begun, with no word of its end, or with an error that may have left it half made. */
    public record InFlight(String address) {}

    boolean namesAnything() {
        return !unrecorded.isEmpty() || !inFlight.isEmpty();
    }

    boolean names(String address) {
        return unrecorded.stream().anyMatch(resource -> resource.address().equals(address))
                || inFlight.contains(new InFlight(address));
    }
}
