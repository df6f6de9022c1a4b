package dev.sepia.api.form;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.form.FormId;
import dev.sepia.core.resource.Observation;
import dev.sepia.core.resource.Resource;
import dev.sepia.core.resource.ResourceId;
import java.time.Instant;

record ResourceView(
        ResourceId id,
        WorkspaceId workspaceId,
        String kind,
        String name,
        FormId formId,
        long generation,
        @JsonUnwrapped Observation observation,
        Instant createdAt,
        Instant updatedAt) {

    static ResourceView of(Resource shown) {
        return new ResourceView(
                shown.id(),
                shown.workspaceId(),
                shown.kind(),
                shown.name(),
                shown.formId(),
                shown.generation(),
                shown.observation(),
                shown.createdAt(),
                shown.updatedAt());
    }
}
