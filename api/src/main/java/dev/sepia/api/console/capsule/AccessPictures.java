package dev.sepia.api.console.capsule;

import dev.sepia.core.access.Caller;
import dev.sepia.core.binding.Binding;
import dev.sepia.core.binding.Bindings;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.dependency.Dependencies;
import dev.sepia.core.dependency.Dependency;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.interfaces.InterfaceFilter;
import dev.sepia.core.interfaces.Interfaces;
import dev.sepia.core.interfaces.Owner;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

@Component
class AccessPictures {
    private static final int MOST_DRAWN = 20;

    private final Capsules capsules;
    private final Dependencies dependencies;
    private final Interfaces interfaces;
    private final Bindings bindings;

    AccessPictures(Capsules capsules, Dependencies dependencies, Interfaces interfaces, Bindings bindings) {
        this.capsules = capsules;
        this.dependencies = dependencies;
        this.interfaces = interfaces;
        this.bindings = bindings;
    }

    /** The cursor pages through the Interfaces. */
    AccessPicture of(Caller caller, Capsule capsule, @Nullable String cursor) {
        Page<Dependency> edges = dependencies.list(caller, capsule.id(), new PageRequest(MOST_DRAWN, null));
        var owned = new InterfaceFilter(
                capsule.workspaceId(),
                null,
                null,
                Owner.Kind.CAPSULE,
                capsule.id().value(),
                null,
                false);
        return new AccessPicture(
                others(caller, capsule, edges.map(Dependency::producerCapsuleId)),
                others(caller, capsule, edges.map(Dependency::consumerCapsuleId)),
                edges.nextCursor() != null,
                interfaces
                        .list(caller, owned, new PageRequest(MOST_DRAWN, cursor))
                        .map(found -> offer(caller, found)));
    }

    private List<Capsule> others(Caller caller, Capsule capsule, Page<CapsuleId> ends) {
        return ends.items().stream()
                .filter(id -> !id.equals(capsule.id()))
                .distinct()
                .map(id -> capsules.get(caller, id))
                .toList();
    }

    private AccessPicture.Offer offer(Caller caller, Interface declared) {
        Page<Binding> page = bindings.list(caller, declared.id(), new PageRequest(PageRequest.MAXIMUM_LIMIT, null));
        List<Binding> standing =
                page.items().stream().filter(binding -> !binding.isRevoked()).toList();
        return new AccessPicture.Offer(
                declared,
                standing.stream().limit(MOST_DRAWN).toList(),
                standing.size() > MOST_DRAWN || page.nextCursor() != null);
    }
}
