package dev.sepia.api.run;

import dev.sepia.api.run.RunReplies.RunReply;
import dev.sepia.api.web.Requests;
import dev.sepia.api.web.Wait;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.audit.AuditEvent;
import dev.sepia.core.audit.AuditTrail;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.plan.SavedPlans;
import dev.sepia.core.run.LogLine;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.RunLogs;
import dev.sepia.core.run.RunStatus;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import dev.sepia.core.supervision.RunReports;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.InputStreamResource;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Runs")
class RunController {
    private final RunReports reports;
    private final RunReplies replies;
    private final RunLogs logs;
    private final SavedPlans plans;
    private final AuditTrail audit;

    RunController(RunReports reports, RunReplies replies, RunLogs logs, SavedPlans plans, AuditTrail audit) {
        this.reports = reports;
        this.replies = replies;
        this.logs = logs;
        this.plans = plans;
        this.audit = audit;
    }

    record RunList(List<RunView> runs, @Nullable String nextCursor) {}

    record LogPage(List<LogLine> lines, @Nullable String nextCursor) {}

    record RunEvents(List<AuditEvent> auditEvents, @Nullable String nextCursor) {}

    @GetMapping("/workspaces/{workspaceId}/runs")
    @Operation(summary = "List Runs, newest first")
    RunList listRuns(
            Caller caller,
            @PathVariable WorkspaceId workspaceId,
            @RequestParam(required = false) @Nullable CapsuleId capsuleId,
            @RequestParam(required = false) @Nullable String status,
            PageRequest request) {
        Page<RunView> page = reports.list(
                        caller, workspaceId, capsuleId, Requests.oneOf("status", status, RunStatus.class), request)
                .map(RunView::of);
        return new RunList(page.items(), page.nextCursor());
    }

    @GetMapping("/runs/{id}")
    @Operation(summary = "Read a Run")
    RunReply getRun(Caller caller, @PathVariable RunId id, Wait wait) throws InterruptedException {
        return replies.of(caller, id, wait);
    }

    @GetMapping("/runs/{id}/diff")
    @Operation(summary = "Read the plan's diff, attribute by attribute")
    ResponseEntity<InputStreamResource> getDiff(Caller caller, @PathVariable RunId id) {
        return ResponseEntity.ok()
                .contentType(MediaType.APPLICATION_JSON)
                .body(new InputStreamResource(plans.diff(caller, id)));
    }

    @GetMapping("/runs/{id}/logs")
    @Operation(summary = "Read the log, about a megabyte a page; follow nextCursor with cursor")
    LogPage getLogs(Caller caller, @PathVariable RunId id, HttpServletRequest request) {
        RunLogs.Slice slice = logs.read(caller, id, Requests.number(request, "cursor", 0));
        return new LogPage(slice.lines(), slice.more() ? Integer.toString(slice.next()) : null);
    }

    @GetMapping("/runs/{id}/events")
    @Operation(summary = "Read the Run's audit events, newest first")
    RunEvents getEvents(Caller caller, @PathVariable RunId id, PageRequest request) throws InterruptedException {
        WorkspaceId workspace = getRun(caller, id, Wait.NONE).run().workspaceId();
        Page<AuditEvent> page = audit.list(caller, workspace, id.value(), null, request);
        return new RunEvents(page.items(), page.nextCursor());
    }
}
