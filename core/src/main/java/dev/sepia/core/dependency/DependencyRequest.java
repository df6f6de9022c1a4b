package dev.sepia.core.dependency;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.json.Fields;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A Dependency as a consumer asks for it. */
public record DependencyRequest(
        @Nullable CapsuleId producerCapsuleId,
        Dependency.@Nullable Mode mode,
        @Nullable Map<String, OutputMapping.Written> outputs,
        @Nullable String visibility) {

    Dependency toDependency(Capsule consumer, PrincipalId by) {
        if (visibility != null && !visibility.equals("workspace")) {
            throw Fields.invalid("visibility", "must be workspace, because Outputs do not leave their Workspace");
        }
        Dependency.Mode chosen = requireNonNullElse(mode, Dependency.Mode.VARIABLE_INJECTION);
        OutputMapping mapping = outputs == null ? OutputMapping.NONE : OutputMapping.of(outputs);
        if (chosen == Dependency.Mode.REMOTE_STATE && !mapping.entries().isEmpty()) {
            throw Fields.invalid("outputs", "does not go with remote_state, which holds all non-sensitive Outputs");
        }
        if (chosen == Dependency.Mode.VARIABLE_INJECTION && mapping.entries().isEmpty()) {
            throw Fields.invalid("outputs", "must name at least one Output, as in {\"vpc_id\":{\"to\":\"network\"}}");
        }
        return new Dependency(
                DependencyId.next(),
                consumer.workspaceId(),
                Fields.required("producerCapsuleId", producerCapsuleId),
                consumer.id(),
                chosen,
                mapping,
                by,
                Instant.now());
    }
}
