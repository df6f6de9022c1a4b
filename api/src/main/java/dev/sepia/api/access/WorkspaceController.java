package dev.sepia.api.access;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sepia.api.security.CallerAuthentication;
import dev.sepia.api.web.Creation;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Workspace;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.access.Workspaces;
import dev.sepia.core.audit.AuditEvent;
import dev.sepia.core.audit.AuditTrail;
import dev.sepia.core.policy.Policies;
import dev.sepia.core.policy.WorkspacePolicy;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/workspaces")
@Tag(name = "Workspaces")
class WorkspaceController {
    private final Workspaces workspaces;
    private final Policies policies;
    private final AuditTrail audit;

    WorkspaceController(Workspaces workspaces, Policies policies, AuditTrail audit) {
        this.workspaces = workspaces;
        this.policies = policies;
        this.audit = audit;
    }

    record NewWorkspace(@Nullable String handle, @Nullable String displayName) {}

    record WorkspacePatch(
            @Nullable String displayName, @Nullable WorkspacePolicy policy) {}

    record WorkspaceView(@JsonUnwrapped Workspace workspace, WorkspacePolicy policy) {}

    record WorkspaceReply(WorkspaceView workspace) {}

    record WorkspaceList(
            List<Workspace> workspaces, @Nullable String nextCursor) {}

    record AuditEventList(
            List<AuditEvent> auditEvents, @Nullable String nextCursor) {}

    @GetMapping
    @Operation(summary = "List your Workspaces")
    WorkspaceList listWorkspaces(Caller caller, PageRequest request) {
        Page<Workspace> page = workspaces.list(caller, request);
        return new WorkspaceList(page.items(), page.nextCursor());
    }

    @PostMapping
    @Operation(summary = "Create a Workspace (operator)")
    ResponseEntity<WorkspaceReply> createWorkspace(
            Caller caller, Creation creation, HttpServletRequest request, @RequestBody NewWorkspace body) {
        WorkspaceId id = creation.once(
                body,
                WorkspaceId::new,
                () -> workspaces
                        .create(caller, body.handle(), body.displayName())
                        .id());
        return creation.reply(getWorkspace(CallerAuthentication.refreshedCallerOf(request), id));
    }

    @GetMapping("/{workspaceId}")
    @Operation(summary = "Read a Workspace")
    WorkspaceReply getWorkspace(Caller caller, @PathVariable WorkspaceId workspaceId) {
        return new WorkspaceReply(
                new WorkspaceView(workspaces.get(caller, workspaceId), policies.get(caller, workspaceId)));
    }

    @PatchMapping("/{workspaceId}")
    @Operation(summary = "Rename a Workspace (admin), or replace its policy (owner)")
    @Transactional
    WorkspaceReply patchWorkspace(
            Caller caller, @PathVariable WorkspaceId workspaceId, @RequestBody WorkspacePatch body) {
        if (body.displayName() != null) {
            workspaces.rename(caller, workspaceId, body.displayName());
        }
        if (body.policy() != null) {
            policies.replace(caller, workspaceId, body.policy());
        }
        return getWorkspace(caller, workspaceId);
    }

    @GetMapping("/{workspaceId}/activity")
    @Operation(summary = "Read the audit trail, newest first")
    AuditEventList activity(
            Caller caller,
            @PathVariable WorkspaceId workspaceId,
            @RequestParam(required = false) @Nullable String targetId,
            @RequestParam(required = false) @Nullable String capsuleId,
            PageRequest request) {
        Page<AuditEvent> page = audit.list(caller, workspaceId, targetId, capsuleId, request);
        return new AuditEventList(page.items(), page.nextCursor());
    }
}
