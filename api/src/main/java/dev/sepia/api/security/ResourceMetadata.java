package dev.sepia.api.security;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.installation.Issuer;
import dev.sepia.core.oauth.GatewayResource;
import dev.sepia.core.oauth.Scopes;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.security.SecurityRequirements;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Leads an MCP client from the gateway's URL to the issuer (RFC 9728). It does not tell whether the URL's id exists. */
@RestController
@Tag(name = "Discovery")
class ResourceMetadata {
    static final String PATH = "/.well-known/oauth-protected-resource";

    private final Issuer issuer;

    ResourceMetadata(Issuer issuer) {
        this.issuer = issuer;
    }

    record Document(
            String resource,
            @JsonProperty("authorization_servers") List<String> authorizationServers,
            @JsonProperty("scopes_supported") List<String> scopes,
            @JsonProperty("bearer_methods_supported") List<String> bearerMethods) {}

    @GetMapping(PATH + "/{*path}")
    @Operation(summary = "Find the issuer for one of the gateway's URLs")
    @SecurityRequirements
    Document describeResource(@PathVariable String path) {
        if (GatewayResource.at(path).isEmpty()) {
            throw ErrorCode.NOT_FOUND.exception("Only the gateway's URLs have metadata.");
        }
        String origin = issuer.require();
        return new Document(origin + path, List.of(origin), List.of(Scopes.MCP_INVOKE), List.of("header"));
    }

    /** The {@code WWW-Authenticate} header for a refused request to this path. */
    String challenge(String path) {
        return issuer.url()
                .filter(_ -> GatewayResource.at(path).isPresent())
                .map(origin -> "Bearer resource_metadata=\"%s\", scope=\"%s\""
                        .formatted(origin + PATH + path, Scopes.MCP_INVOKE))
                .orElse("Bearer");
    }
}
