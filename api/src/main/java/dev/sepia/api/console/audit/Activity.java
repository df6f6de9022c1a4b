package dev.sepia.api.console.audit;

import dev.sepia.api.console.Words;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.audit.AuditEvent;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An audit event as a row shows it. */
public record Activity(AuditEvent event) {
    private static final Map<String, String> PAGES =
            Map.of("run", "/runs/", "cap", "/capsules/", "if", "/interfaces/", "trv", "/inbox/tools/");

    public @Nullable PrincipalId actor() {
        return event.actorId() == null ? null : new PrincipalId(event.actorId());
    }

    /** The page of the record that it is about, or else that record's own activity. */
    public String targetPath() {
        String id = event.targetId();
        return PAGES.getOrDefault(id.replaceFirst("_.*", ""), "/audit?target=") + id;
    }

    /** The details that tell this event from the others of its kind. */
    public String gist() {
        return Words.visible(Stream.of("step", "type", "name", "tool", "role", "email")
                .map(field -> event.details().path(field).stringValue(""))
                .filter(value -> !value.isEmpty())
                .collect(Collectors.joining(", ")));
    }
}
