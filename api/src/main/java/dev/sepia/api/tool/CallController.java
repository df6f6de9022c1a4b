package dev.sepia.api.tool;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import dev.sepia.gateway.call.Call;
import dev.sepia.gateway.call.CallId;
import dev.sepia.gateway.call.Traces;
import dev.sepia.gateway.policy.CallPolicies;
import dev.sepia.gateway.policy.CallPolicy;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Tools")
class CallController {
    private final Traces traces;
    private final CallPolicies policies;

    CallController(Traces traces, CallPolicies policies) {
        this.traces = traces;
        this.policies = policies;
    }

    record CallList(List<Call> calls, @Nullable String nextCursor) {}

    record CallPolicyReply(CallPolicy callPolicy) {}

    @GetMapping("/workspaces/{workspace}/calls")
    @Operation(summary = "List tool calls, newest first")
    CallList listCalls(Caller caller, @PathVariable WorkspaceId workspace, PageRequest request) {
        Page<Call> page = traces.list(caller, workspace, request);
        return new CallList(page.items(), page.nextCursor());
    }

    @GetMapping("/calls/{id}")
    @Operation(summary = "Trace a call back to its binding, Output, Run, commit and approvers")
    Traces.Trace traceCall(Caller caller, @PathVariable CallId id) {
        return traces.get(caller, id);
    }

    @GetMapping("/workspaces/{workspace}/call-policy")
    @Operation(summary = "Read the rules over tool calls")
    CallPolicyReply getCallPolicy(Caller caller, @PathVariable WorkspaceId workspace) {
        return new CallPolicyReply(policies.get(caller, workspace));
    }

    @PutMapping("/workspaces/{workspace}/call-policy")
    @Operation(summary = "Replace the rules over tool calls")
    CallPolicyReply replaceCallPolicy(
            Caller caller, @PathVariable WorkspaceId workspace, @RequestBody CallPolicy policy) {
        return new CallPolicyReply(policies.replace(caller, workspace, policy));
    }
}
