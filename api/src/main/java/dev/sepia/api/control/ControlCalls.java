package dev.sepia.api.control;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sepia.api.web.ErrorReplies;
import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Role;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.binding.Grant;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.json.Json;
import dev.sepia.core.token.InterfaceTokens.Valid;
import dev.sepia.gateway.confirmation.Confirmation;
import dev.sepia.gateway.confirmation.Confirmations;
import dev.sepia.gateway.confirmation.ProposedCall;
import dev.sepia.gateway.protocol.Mcp;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What surrounds every control tool: a live token, a person's confirmation where it is needed, and an audit record. */
@Component
class ControlCalls {
    private static final Map<String, ?> ACCESS_DENIED = Map.of(
            "error", Map.of("code", "access_denied", "message", "This Workspace has no such record that you may see."));

    private final ControlSecurity security;
    private final ControlTools tools;
    private final Confirmations confirmations;
    private final Audit audit;

    ControlCalls(ControlSecurity security, ControlTools tools, Confirmations confirmations, Audit audit) {
        this.security = security;
        this.tools = tools;
        this.confirmations = confirmations;
        this.audit = audit;
    }

    /** The token is checked again now that the body has arrived, so that a slow upload cannot outlast a revoke. */
    CallToolResult call(Tool tool, @Nullable Map<String, Object> given, HttpServletRequest request) {
        try {
            Valid valid = security.tokenOf(request).orElseThrow(ControlSecurity::unauthenticated);
            return call(tool, Mcp.JSON.valueToTree(requireNonNullElse(given, Map.of())), valid);
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            return result(ErrorReplies.of(ErrorCode.UNAVAILABLE.exception("The server is stopping."), request));
        } catch (RuntimeException failure) {
            boolean foreign = failure instanceof SepiaException known && known.code() == ErrorCode.NOT_FOUND;
            return result(
                    foreign
                            ? ResponseEntity.status(HttpStatus.FORBIDDEN).body(ACCESS_DENIED)
                            : ErrorReplies.of(failure, request));
        }
    }

    /**
     * By itself an agent has at most a member's role. A plan already runs code, so an admin's agent could otherwise hand the
     * Workspace's credentials to any repository.
     */
    private CallToolResult call(Tool tool, ObjectNode arguments, Valid valid) throws InterruptedException {
        Caller caller = valid.caller();
        WorkspaceId workspace = valid.token().grant().workspaceId();
        record(
                valid,
                "control_mcp.called",
                Map.of("tool", tool.name(), "tokenId", valid.token().id()));
        if (!caller.may(Action.ADMINISTER, workspace)) {
            caller.require(isDestructive(tool) ? Action.ADMINISTER : Action.READ, workspace);
            return result(tools.run(caller, workspace, tool.name(), arguments));
        }
        if (!isDestructive(tool)) {
            var member = new Caller(
                    caller.principalId(), false, caller.scope(), Map.of(workspace, Role.MEMBER), caller.credential());
            try {
                return result(tools.run(member, workspace, tool.name(), arguments));
            } catch (SepiaException refusal) {
                if (refusal.code() != ErrorCode.FORBIDDEN) {
                    throw refusal;
                }
            }
        }
        return onceConfirmed(tool, arguments, valid);
    }

    private CallToolResult onceConfirmed(Tool tool, ObjectNode arguments, Valid valid) throws InterruptedException {
        Grant grant = valid.token().grant();
        Confirmation confirmation = confirmations.claim(
                valid.caller(),
                new ProposedCall(
                        grant.workspaceId(),
                        grant.interfaceId().value(),
                        "operator-control",
                        tool.name(),
                        null,
                        arguments));
        if (!confirmation.allowsCall()) {
            return Mcp.JSON.treeToValue(confirmation.toolResult(), CallToolResult.class);
        }
        record(valid, "control_mcp.confirmed", Map.of("tool", tool.name(), "confirmationId", confirmation.id()));
        return result(tools.run(valid.caller(), grant.workspaceId(), tool.name(), arguments));
    }

    private void record(Valid valid, String action, Map<String, ?> details) {
        Grant grant = valid.token().grant();
        audit.record(grant.workspaceId(), valid.caller().principalId(), action, grant.interfaceId(), details);
    }

    private static boolean isDestructive(Tool tool) {
        return Boolean.TRUE.equals(tool.annotations().destructiveHint());
    }

    private static CallToolResult result(ResponseEntity<?> reply) {
        JsonNode body = Json.MAPPER.valueToTree(requireNonNull(reply.getBody()));
        return CallToolResult.builder()
                .addTextContent(body.toString())
                .structuredContent(Map.of("status", reply.getStatusCode().value(), "body", body))
                .isError(reply.getStatusCode().isError())
                .build();
    }
}
