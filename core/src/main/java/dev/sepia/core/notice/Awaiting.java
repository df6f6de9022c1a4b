package dev.sepia.core.notice;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.json.WireEnum;

/**
 * Published inside the transaction that leaves something waiting for a person.
 *
 * @param subjectId the plan Run, the server whose tools are held, or the confirmation
 * @param name the Capsule's or the server's
 */
public record Awaiting(WorkspaceId workspace, Kind kind, String subjectId, String name) {
    public enum Kind implements WireEnum {
        PLAN,
        TOOLS,
        CALL
    }
}
