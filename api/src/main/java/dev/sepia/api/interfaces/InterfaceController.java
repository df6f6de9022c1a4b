package dev.sepia.api.interfaces;

import dev.sepia.api.web.Creation;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.binding.UsableInterfaces;
import dev.sepia.core.declaration.Declaration;
import dev.sepia.core.declaration.InterfaceSpec;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.interfaces.Interfaces;
import dev.sepia.core.interfaces.Owner;
import dev.sepia.core.interfaces.ReportedCondition;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/interfaces")
@Tag(name = "Interfaces")
class InterfaceController {
    private final Interfaces interfaces;
    private final UsableInterfaces usable;

    InterfaceController(Interfaces interfaces, UsableInterfaces usable) {
        this.interfaces = interfaces;
        this.usable = usable;
    }

    record NewInterface(
            WorkspaceId workspaceId,
            String name,
            Owner ownerRef,
            @Nullable Map<String, String> labels,
            InterfaceSpec spec) {}

    record StatusReport(@Nullable List<ReportedCondition> conditions) {}

    @PostMapping
    @Operation(summary = "Create an Interface and resolve it")
    ResponseEntity<InterfaceView> createInterface(Caller caller, @RequestBody NewInterface body, Creation creation) {
        var declaration = new Declaration(body.name(), body.labels(), body.spec());
        InterfaceId id = creation.once(
                body,
                InterfaceId::new,
                () -> interfaces
                        .create(caller, body.workspaceId(), body.ownerRef(), declaration)
                        .id());
        return tagged(creation.status(), interfaces.get(caller, id));
    }

    @GetMapping("/{id}")
    @Operation(summary = "Read an Interface, or with a permission only if the caller may use it")
    ResponseEntity<InterfaceView> getInterface(
            Caller caller, @PathVariable InterfaceId id, @RequestParam(required = false) @Nullable String permission) {
        return tagged(
                ResponseEntity.ok(),
                permission == null ? interfaces.get(caller, id) : usable.get(caller, id, permission));
    }

    @PatchMapping("/{id}")
    @Operation(summary = "Replace an Interface's name, labels or spec")
    ResponseEntity<InterfaceView> editInterface(
            Caller caller,
            @PathVariable InterfaceId id,
            @RequestHeader(name = HttpHeaders.IF_MATCH, required = false) @Nullable String entityTag,
            @RequestBody Interfaces.Edit edit) {
        return tagged(ResponseEntity.ok(), interfaces.edit(caller, id, entityTag, edit));
    }

    @DeleteMapping("/{id}")
    @Operation(summary = "Retire an Interface and revoke its bindings")
    ResponseEntity<InterfaceView> retireInterface(
            Caller caller,
            @PathVariable InterfaceId id,
            @RequestHeader(name = HttpHeaders.IF_MATCH, required = false) @Nullable String entityTag) {
        return tagged(ResponseEntity.ok(), interfaces.retire(caller, id, entityTag));
    }

    @PostMapping("/{id}/status")
    @Operation(summary = "Report conditions of an Interface, such as the result of a health check")
    ResponseEntity<InterfaceView> reportInterfaceStatus(
            Caller caller, @PathVariable InterfaceId id, @RequestBody StatusReport report) {
        return tagged(ResponseEntity.ok(), interfaces.report(caller, id, report.conditions()));
    }

    private static ResponseEntity<InterfaceView> tagged(ResponseEntity.BodyBuilder reply, Interface shown) {
        return reply.eTag(shown.entityTag()).body(InterfaceView.of(shown));
    }
}
