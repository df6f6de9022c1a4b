package dev.sepia.api.interfaces;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import dev.sepia.core.usepolicy.UsePolicies;
import dev.sepia.core.usepolicy.UsePolicy;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/workspaces/{workspace}/interface-policies")
@Tag(name = "Interfaces")
class UsePolicyController {
    private final UsePolicies policies;

    UsePolicyController(UsePolicies policies) {
        this.policies = policies;
    }

    record UsePolicyBody(
            @Nullable String expression, @Nullable String message) {}

    record UsePolicyReply(UsePolicy policy) {}

    record UsePolicyList(List<UsePolicy> policies, @Nullable String nextCursor) {}

    @GetMapping
    @Operation(summary = "List the policies that an Interface's policyRef can name")
    UsePolicyList listInterfacePolicies(Caller caller, @PathVariable WorkspaceId workspace, PageRequest request) {
        Page<UsePolicy> page = policies.list(caller, workspace, request);
        return new UsePolicyList(page.items(), page.nextCursor());
    }

    @PutMapping("/{name}")
    @Operation(summary = "Create or replace a policy for Interfaces")
    UsePolicyReply putInterfacePolicy(
            Caller caller,
            @PathVariable WorkspaceId workspace,
            @PathVariable String name,
            @RequestBody UsePolicyBody body) {
        return new UsePolicyReply(policies.put(caller, workspace, name, body.expression(), body.message()));
    }

    @DeleteMapping("/{name}")
    @Operation(summary = "Delete a policy. Interfaces that still name it admit nobody")
    UsePolicyReply deleteInterfacePolicy(
            Caller caller, @PathVariable WorkspaceId workspace, @PathVariable String name) {
        return new UsePolicyReply(policies.delete(caller, workspace, name));
    }
}
