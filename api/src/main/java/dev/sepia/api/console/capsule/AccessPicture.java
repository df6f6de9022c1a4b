package dev.sepia.api.console.capsule;

import dev.sepia.core.binding.Binding;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.storage.Page;
import java.util.List;

/**
 * One Capsule between those that it reads and those that read it, with its Interfaces and who may use each.
 *
 * @param moreNeighbours whether it has more dependencies than are drawn
 */
public record AccessPicture(
        List<Capsule> producers, List<Capsule> consumers, boolean moreNeighbours, Page<Offer> offers) {
    /** An Interface with its bindings that are not revoked. */
    public record Offer(Interface declared, List<Binding> bindings, boolean moreBindings) {}

    public boolean isEmpty() {
        return producers.isEmpty() && consumers.isEmpty() && offers.items().isEmpty();
    }
}
