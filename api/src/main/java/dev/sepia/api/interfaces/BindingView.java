package dev.sepia.api.interfaces;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.binding.Binding;
import dev.sepia.core.binding.BindingStatus;
import dev.sepia.core.binding.Delivery;
import dev.sepia.core.binding.Subject;
import dev.sepia.core.binding.Terms;
import dev.sepia.core.interfaces.BindingId;
import dev.sepia.core.interfaces.InterfaceId;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

record BindingView(String apiVersion, String kind, BindingMetadata metadata, BindingSpec spec, BindingStatus status) {
    record BindingMetadata(
            BindingId id,
            WorkspaceId workspaceId,
            long generation,
            @Nullable MaterializedFrom materializedFrom,
            Instant createdAt,
            Instant updatedAt) {}

    record BindingSpec(InterfaceId interfaceId, Subject subjectRef, List<String> permissions, Delivery delivery) {}

    static BindingView of(Binding shown) {
        Binding.Proposal proposal = shown.proposal();
        var metadata = new BindingMetadata(
                shown.id(),
                shown.workspaceId(),
                shown.generation(),
                proposal == null ? null : MaterializedFrom.blueprint(proposal.interfaceKey(), proposal.key()),
                shown.createdAt(),
                shown.updatedAt());
        Terms terms = shown.terms();
        var spec = new BindingSpec(shown.interfaceId(), terms.subjectRef(), terms.permissions(), terms.delivery());
        return new BindingView(InterfaceView.API_VERSION, "InterfaceBinding", metadata, spec, shown.status());
    }
}
