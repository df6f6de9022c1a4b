package dev.sepia.api.console;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Workspace;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.error.ErrorCode;
import jakarta.servlet.http.HttpServletRequest;
import org.jspecify.annotations.Nullable;

/** A signed-in member in one Workspace. Any controller method under {@link #PATH} may declare one. */
public record Seat(Caller caller, Workspace workspace, HttpServletRequest request) {
    public static final String PATH = "/w/{handle}";

    public static String home(Workspace workspace) {
        return "/w/" + workspace.handle();
    }

    public WorkspaceId workspaceId() {
        return workspace.id();
    }

    /** The address of a page of this Workspace, from a path such as {@code /capsules}. */
    public String url(String path) {
        return home(workspace) + path;
    }

    public boolean may(Action action) {
        return caller.may(action, workspace.id());
    }

    /** A field of the form or the query, without blanks around it. One that is left empty is absent. */
    public @Nullable String field(String name) {
        String typed = request.getParameter(name);
        return typed == null || typed.isBlank() ? null : typed.strip();
    }

    public Capsule capsule(Capsules capsules, CapsuleId id) {
        Capsule capsule = capsules.get(caller, id);
        requireHere(capsule.workspaceId());
        return capsule;
    }

    /** Keeps a record of another of the caller's Workspaces from being shown under this one's name. */
    public void requireHere(WorkspaceId owner) {
        if (!owner.equals(workspace.id())) {
            throw ErrorCode.NOT_FOUND.exception("Not found in the Workspace " + workspace.displayName() + ".");
        }
    }
}
