package dev.sepia.api.form;

import dev.sepia.api.web.Requests;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.formhost.HostToken;
import dev.sepia.core.formhost.HostTokens;
import dev.sepia.core.formhost.Report;
import dev.sepia.core.formhost.Reports;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(FormHostSecurity.ROOT + "/resources/{name}")
@Tag(name = "Forms")
class FormHostController {
    private final Reports reports;

    private final HostTokens tokens;

    FormHostController(Reports reports, HostTokens tokens) {
        this.tokens = tokens;
        this.reports = reports;
    }

    record SkippedDescriptor(String name, String version, String reason) {}

    record ResourceReply(ResourceView resource, List<SkippedDescriptor> skipped) {}

    @PutMapping
    @Operation(summary = "Report a Resource's outputs, with a Form host's token")
    ResourceReply reportResource(HttpServletRequest request, @PathVariable String name, @RequestBody Report report) {
        Reports.Receipt receipt = reports.report(hostOf(request), name, report);
        return new ResourceReply(
                ResourceView.of(receipt.resource()),
                receipt.skipped().stream()
                        .map(each -> new SkippedDescriptor(each.name(), each.version(), "unsupported_source"))
                        .toList());
    }

    @DeleteMapping
    @Operation(summary = "Report that a Resource is gone, with a Form host's token")
    ResourceReply deleteResource(HttpServletRequest request, @PathVariable String name) {
        return new ResourceReply(ResourceView.of(reports.delete(hostOf(request), name)), List.of());
    }

    private HostToken hostOf(HttpServletRequest request) {
        return Requests.bearer(request).flatMap(tokens::authenticate).orElseThrow(FormHostController::unauthenticated);
    }

    private static SepiaException unauthenticated() {
        return ErrorCode.UNAUTHENTICATED.exception(
                "Send a Form host's token that is not revoked, as Authorization: Bearer TOKEN.");
    }
}
