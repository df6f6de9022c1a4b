package dev.sepia.core.access;

import dev.sepia.core.audit.Audit;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
public class Workspaces {
    private final WorkspaceRepository workspaces;
    private final MemberTable members;
    private final Audit audit;

    Workspaces(WorkspaceRepository workspaces, MemberTable members, Audit audit) {
        this.workspaces = workspaces;
        this.members = members;
        this.audit = audit;
    }

    /** A Workspace runs code on the workers, so only an operator creates one. The creator owns it. */
    @Transactional
    public Workspace create(Caller caller, @Nullable String handle, @Nullable String displayName) {
        caller.requireOperator("create a Workspace");
        Workspace workspace = Workspace.create(handle, displayName);
        if (workspaces.findByHandle(workspace.handle()).isPresent()) {
            throw ErrorCode.ALREADY_EXISTS.exception("The handle " + workspace.handle() + " is taken.");
        }
        workspaces.insert(workspace);
        members.put(workspace.id(), caller.principalId(), Role.OWNER);
        audit.record(workspace.id(), caller.principalId(), "workspace.created", workspace.id(), Map.of());
        return workspace;
    }

    public Workspace get(Caller caller, WorkspaceId id) {
        caller.require(Action.READ, id);
        return workspaces.findById(id).orElseThrow();
    }

    /** To someone who is not a member, it is as if no Workspace had the handle. */
    public Workspace byHandle(Caller caller, String handle) {
        return workspaces
                .findByHandle(handle.toLowerCase(Locale.ROOT))
                .filter(workspace -> caller.may(Action.READ, workspace.id()))
                .orElseThrow(() -> ErrorCode.NOT_FOUND.exception("You are a member of no Workspace with this handle."));
    }

    public Page<Workspace> list(Caller caller, PageRequest page) {
        return page.of(workspaces.list(idsOf(caller), page.after(), page.rows()), Workspace::id);
    }

    /** All of the caller's, to choose from. */
    public List<Workspace> all(Caller caller) {
        return workspaces.list(idsOf(caller), "", Integer.MAX_VALUE);
    }

    @Transactional
    public Workspace rename(Caller caller, WorkspaceId id, @Nullable String displayName) {
        caller.require(Action.ADMINISTER, id);
        Workspace renamed = workspaces.update(workspaces.lock(id).rename(displayName));
        audit.record(id, caller.principalId(), "workspace.updated", id, Map.of());
        return renamed;
    }

    private static String[] idsOf(Caller caller) {
        return caller.roles().keySet().stream().map(WorkspaceId::value).toArray(String[]::new);
    }
}
