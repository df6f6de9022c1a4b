package dev.sepia.api.interfaces;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.declaration.InterfaceSpec;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.interfaces.InterfaceStatus;
import dev.sepia.core.interfaces.Owner;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

record InterfaceView(
        String apiVersion, String kind, InterfaceMetadata metadata, InterfaceSpec spec, InterfaceStatus status) {
    static final String API_VERSION = "takosumi.dev/v1alpha1";

    record InterfaceMetadata(
            InterfaceId id,
            WorkspaceId workspaceId,
            String name,
            Owner ownerRef,
            long generation,
            @Nullable Map<String, String> labels,
            @Nullable MaterializedFrom materializedFrom,
            Instant createdAt,
            Instant updatedAt) {}

    static InterfaceView of(Interface shown) {

        var metadata = new InterfaceMetadata(
                shown.id(),
                shown.workspaceId(),
                shown.name(),
                shown.owner(),
                shown.generation(),
                shown.declaration().labels(),
                MaterializedFrom.of(shown),
                shown.createdAt(),
                shown.updatedAt());
        return new InterfaceView(API_VERSION, "Interface", metadata, shown.spec(), shown.status());
    }
}
