package dev.sepia.api.web;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.security.SecurityRequirements;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Discovery")
class DiscoveryController {
    record Discovery(
            String product,
            String apiBaseUrl,
            @JsonProperty("api_versions") List<String> apiVersions,
            Map<String, String> endpoints) {}

    @GetMapping({"/.well-known/takosumi", "/api/v1/capabilities"})
    @Operation(summary = "Find the API")
    @SecurityRequirements
    Discovery discover() {
        return new Discovery(
                "sepia",
                "/api/v1",
                List.of("takosumi.dev/v1alpha1"),
                Map.of("openapi", "/api/v1/openapi.json", "mcp", "/mcp/workspaces/{workspaceId}"));
    }
}
