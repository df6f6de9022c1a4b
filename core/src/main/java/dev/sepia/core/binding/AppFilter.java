package dev.sepia.core.binding;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.declaration.Profile;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Narrows and orders a Workspace's launchers or file handlers by their tags. With no tags, it admits all. Apps with tags of
 * both lists come first, then those of the first list, and then those of the second.
 */
public record AppFilter(WorkspaceId workspace, Profile profile, List<String> first, List<String> second) {
    /** Conditions on the table {@code app}. */
    String sql(boolean afterCursor) {
        return "app.workspace_id = :workspace and app.type = :type"
                + (first.isEmpty() && second.isEmpty() ? "" : " and app.tags && cast(:tags as text[])")
                + (afterCursor
                        ? " and (%s) > (select %1$s from app where workspace_id = :workspace and interface_id = :after)"
                                .formatted(order())
                        : "");
    }

    String order() {
        String rank = "not app.tags && cast(:first as text[]), not app.tags && cast(:second as text[]), ";
        return (first.isEmpty() || second.isEmpty() ? "" : rank) + "app.sort_order, app.title, app.interface_id";
    }

    Map<String, Object> parameters() {
        return Map.of(
                "workspace", workspace.value(),
                "type", profile.type(),
                "first", first.toArray(String[]::new),
                "second", second.toArray(String[]::new),
                "tags", Stream.concat(first.stream(), second.stream()).toArray(String[]::new));
    }
}
