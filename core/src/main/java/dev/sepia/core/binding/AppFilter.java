package dev.sepia.core.binding;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.declaration.Profile;
import java.util.List;
import java.util.Map;

/**
 * Narrows and orders a Workspace's launchers or file handlers by their tags. With no tags, it admits all. Apps with tags of
 * both lists come first, then those of the first list, and then those of the second.
 */
public record AppFilter(WorkspaceId workspace, Profile profile, List<String> first, List<String> second) {
    static final String ALL = "true";
    private static final String FIRST = "tags && cast(:first as text[])";
    private static final String SECOND = "tags && cast(:second as text[])";

    /** Conditions on the table {@code app}, the best first. Each is read by itself, since no index could order them all. */
    List<String> ranks() {
        if (first.isEmpty()) {
            return List.of(second.isEmpty() ? ALL : SECOND);
        }
        return second.isEmpty()
                ? List.of(FIRST)
                : List.of(FIRST + " and " + SECOND, FIRST + " and not " + SECOND, SECOND + " and not " + FIRST);
    }

    Map<String, Object> parameters() {
        return Map.of(
                "workspace", workspace.value(),
                "type", profile.type(),
                "permission", profile.permission(),
                "first", first.toArray(String[]::new),
                "second", second.toArray(String[]::new));
    }
}
