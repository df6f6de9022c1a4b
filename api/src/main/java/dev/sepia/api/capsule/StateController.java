package dev.sepia.api.capsule;

import dev.sepia.api.web.Creation;
import dev.sepia.core.access.Caller;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.state.StateTransfers;
import dev.sepia.core.state.StateVersion;
import dev.sepia.core.state.StateVersionId;
import dev.sepia.core.state.StateVersions;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.InputStreamResource;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "State")
class StateController {
    private final StateVersions states;
    private final StateTransfers transfers;

    StateController(StateVersions states, StateTransfers transfers) {
        this.states = states;
        this.transfers = transfers;
    }

    record StateVersionReply(StateVersion stateVersion) {}

    record StateVersionList(
            List<StateVersion> stateVersions, @Nullable String nextCursor) {}

    @GetMapping("/capsules/{id}/state-versions")
    @Operation(summary = "List a Capsule's StateVersions, newest first")
    StateVersionList listStateVersions(Caller caller, @PathVariable CapsuleId id, PageRequest request) {
        Page<StateVersion> page = states.list(caller, id, request);
        return new StateVersionList(page.items(), page.nextCursor());
    }

    @PostMapping("/capsules/{id}/state-versions")
    @Operation(summary = "Import a state file, which is the body, and make it current (owner)")
    ResponseEntity<StateVersionReply> importState(
            Caller caller,
            Creation creation,
            @PathVariable CapsuleId id,
            @RequestParam(defaultValue = "false") boolean force,
            InputStream body) {
        StateTransfers.Upload upload = transfers.receive(caller, id, body);
        StateVersionId created = creation.once(
                List.of(upload.digest(), force),
                StateVersionId::new,
                () -> transfers.makeCurrent(caller, id, upload, force).id());
        return creation.reply(getStateVersion(caller, created));
    }

    @GetMapping("/state-versions/{id}")
    @Operation(summary = "Read a StateVersion, without its content")
    StateVersionReply getStateVersion(Caller caller, @PathVariable StateVersionId id) {
        return new StateVersionReply(states.get(caller, id));
    }

    @GetMapping("/state-versions/{id}/state")
    @Operation(summary = "Export the state file, secrets included (owner)")
    ResponseEntity<InputStreamResource> exportState(Caller caller, @PathVariable StateVersionId id) {
        return ResponseEntity.ok()
                .contentType(MediaType.APPLICATION_JSON)
                .body(new InputStreamResource(transfers.export(caller, id)));
    }
}
