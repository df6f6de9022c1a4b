package dev.sepia.core.interfaces;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.interfaces.Owner.Kind;
import dev.sepia.core.json.Fields;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Narrows a Workspace's Interfaces. An absent part admits all. */
public record InterfaceFilter(
        WorkspaceId workspace,
        @Nullable String type,
        @Nullable Phase phase,
        @Nullable Kind ownerKind,
        @Nullable String ownerId,
        @Nullable String name,
        boolean includeRetired) {
    public InterfaceFilter {
        type = type == null ? null : Fields.token("type", type);
        ownerId = ownerId == null ? null : Fields.token("ownerId", ownerId);
    }

    /** All of that type that are not retired. */
    public static InterfaceFilter ofType(WorkspaceId workspace, @Nullable String type) {
        return new InterfaceFilter(workspace, type, null, null, null, null, false);
    }

    /** Conditions on the table {@code interface}. Absent parts are left out, so that each combination gets its own plan. */
    public String sql() {
        return "interface.workspace_id = :workspace"
                + (type == null ? "" : " and interface.type = :type")
                + (phase == null ? "" : " and interface.phase = :phase")
                + (phase != null || includeRetired ? "" : " and interface.phase <> 'Retired'")
                + (ownerKind == null ? "" : " and interface.owner_kind = :ownerKind")
                + (ownerId == null ? "" : " and interface.owner_id = :ownerId")
                + (name == null ? "" : " and lower(interface.name) = lower(:name)");
    }

    public Map<String, String> parameters() {
        return Map.of(
                "workspace", workspace.value(),
                "type", requireNonNullElse(type, ""),
                "phase", phase == null ? "" : phase.wireName(),
                "ownerKind", ownerKind == null ? "" : ownerKind.name(),
                "ownerId", requireNonNullElse(ownerId, ""),
                "name", requireNonNullElse(name, ""));
    }
}
