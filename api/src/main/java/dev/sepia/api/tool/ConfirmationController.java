package dev.sepia.api.tool;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sepia.api.web.Requests;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import dev.sepia.gateway.confirmation.Confirmation;
import dev.sepia.gateway.confirmation.ConfirmationId;
import dev.sepia.gateway.confirmation.Confirmations;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Tools")
class ConfirmationController {
    private final Confirmations confirmations;

    ConfirmationController(Confirmations confirmations) {
        this.confirmations = confirmations;
    }

    record ConfirmationView(@JsonUnwrapped Confirmation confirmation, JsonNode arguments) {}

    record ConfirmationReply(ConfirmationView confirmation) {}

    record ConfirmationList(
            List<Confirmation> confirmations, @Nullable String nextCursor) {}

    @GetMapping("/workspaces/{workspace}/confirmations")
    @Operation(summary = "List the calls that needed confirmation, newest first")
    ConfirmationList listConfirmations(
            Caller caller,
            @PathVariable WorkspaceId workspace,
            @RequestParam(required = false) @Nullable String status,
            PageRequest request) {
        Page<Confirmation> page = confirmations.list(
                caller, workspace, Requests.oneOf("status", status, Confirmation.Status.class), request);
        return new ConfirmationList(page.items(), page.nextCursor());
    }

    @GetMapping("/confirmations/{id}")
    @Operation(summary = "Read a confirmation, with the arguments of its call")
    ConfirmationReply getConfirmation(Caller caller, @PathVariable ConfirmationId id) {
        return reply(caller, confirmations.get(caller, id));
    }

    @PostMapping("/confirmations/{id}/approve")
    @Operation(summary = "Let the call run once")
    ConfirmationReply approveConfirmation(Caller caller, @PathVariable ConfirmationId id) {
        return reply(caller, confirmations.approve(caller, id));
    }

    @PostMapping("/confirmations/{id}/deny")
    @Operation(summary = "Refuse the call")
    ConfirmationReply denyConfirmation(Caller caller, @PathVariable ConfirmationId id) {
        return reply(caller, confirmations.deny(caller, id));
    }

    private ConfirmationReply reply(Caller caller, Confirmation confirmation) {
        return new ConfirmationReply(
                new ConfirmationView(confirmation, confirmations.arguments(caller, confirmation.id())));
    }
}
