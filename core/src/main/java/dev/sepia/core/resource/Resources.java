package dev.sepia.core.resource;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.form.FormId;
import dev.sepia.core.storage.Identifier;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Service;

/** Reads and stores Resources. Whoever writes one holds its Workspace's lock for Interfaces. */
@Service
public class Resources {
    private final ResourceRepository resources;
    private final Audit audit;

    Resources(ResourceRepository resources, Audit audit) {
        this.resources = resources;
        this.audit = audit;
    }

    public Page<Resource> list(Caller caller, WorkspaceId workspace, PageRequest page) {
        caller.require(Action.READ, workspace);
        return page.of(resources.list(workspace, page.after(), page.rows()), Resource::id);
    }

    /** Deleted ones too. */
    public Optional<Resource> find(WorkspaceId workspace, ResourceId id) {
        return resources.find(workspace, id);
    }

    public Optional<Resource> named(WorkspaceId workspace, String kind, String name) {
        return resources.named(workspace, kind, name);
    }

    /** In the order of their Workspaces, which is the order in which to lock those. */
    public List<Resource> of(FormId form) {
        return resources.of(form);
    }

    /** Stores a new generation, and audits it with its cause: the host's token, or the Form that was revoked. */
    public void save(Resource next, Identifier cause) {
        if (next.generation() == 1) {
            resources.insert(next);
        } else {
            resources.update(next);
        }
        Map<String, ?> details = Map.of(
                "generation", next.generation(),
                "ready", next.observation().ready(),
                "formId", next.formId(),
                "cause", cause);
        audit.record(
                next.workspaceId(),
                null,
                next.deleted() ? "resource.deleted" : "resource.observed",
                next.id(),
                details);
    }
}
