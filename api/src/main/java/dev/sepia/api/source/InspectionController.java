package dev.sepia.api.source;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sepia.api.capsule.InstallBody;
import dev.sepia.api.web.Creation;
import dev.sepia.api.web.Wait;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.inspection.Inspection;
import dev.sepia.core.inspection.InspectionId;
import dev.sepia.core.inspection.Inspections;
import dev.sepia.core.inspection.ModuleReport;
import dev.sepia.core.json.Fields;
import dev.sepia.core.run.Failure;
import dev.sepia.core.source.PastedSource;
import dev.sepia.core.source.SourceId;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Sources")
class InspectionController {
    private final Inspections inspections;

    InspectionController(Inspections inspections) {
        this.inspections = inspections;
    }

    record InspectionBody(InstallBody.@Nullable SourcePart source) {}

    record InspectionView(
            InspectionId id,
            WorkspaceId workspaceId,
            SourceId sourceId,
            Inspection.Status status,
            @JsonUnwrapped @Nullable ModuleReport report,
            @Nullable Failure error,
            Instant createdAt) {}

    record InspectionReply(InspectionView inspection) {}

    @PostMapping("/workspaces/{workspaceId}/inspections")
    @Operation(summary = "Read a module's variables, Outputs and manifest without installing it")
    ResponseEntity<InspectionReply> inspect(
            Caller caller,
            Creation creation,
            @PathVariable WorkspaceId workspaceId,
            Wait wait,
            @RequestBody InspectionBody body)
            throws InterruptedException {
        PastedSource source = Fields.required("source", body.source()).parse();
        InspectionId id =
                creation.once(body, InspectionId::new, () -> inspections.request(caller, workspaceId, source));
        return creation.reply(getInspection(caller, id, wait));
    }

    @GetMapping("/inspections/{id}")
    @Operation(summary = "Read an inspection")
    InspectionReply getInspection(Caller caller, @PathVariable InspectionId id, Wait wait) throws InterruptedException {
        Inspection found = inspections.get(caller, id, wait.time());
        return new InspectionReply(new InspectionView(
                id,
                found.workspaceId(),
                found.origin().sourceId(),
                found.status(),
                found.report(),
                found.error(),
                found.createdAt()));
    }
}
