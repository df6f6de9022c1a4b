package dev.sepia.core.resource;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.form.Form;
import dev.sepia.core.form.FormId;
import java.time.Instant;
import org.springframework.data.annotation.Id;

/** Each transition returns the next Resource. Its name is unique for its kind among a Workspace's that are not deleted. */
public record Resource(
        @Id ResourceId id,
        WorkspaceId workspaceId,
        String kind,
        String name,
        FormId formId,
        long generation,
        Observation observation,
        boolean deleted,
        Instant createdAt,
        Instant updatedAt) {

    public static Resource first(WorkspaceId workspace, String name, Form form, Observation observation) {
        Instant now = Instant.now();
        return new Resource(
                ResourceId.next(), workspace, form.kind(), name, form.id(), 1, observation, false, now, now);
    }

    /** A report that says nothing new leaves the generation as it is. */
    public Resource observe(FormId form, Observation next) {
        return form.equals(formId) && next.equals(observation) ? this : next(form, next, false);
    }

    public Resource delete() {
        return next(formId, Observation.notReady("Its host deleted it."), true);
    }

    private Resource next(FormId form, Observation next, boolean gone) {
        return new Resource(id, workspaceId, kind, name, form, generation + 1, next, gone, createdAt, Instant.now());
    }
}
