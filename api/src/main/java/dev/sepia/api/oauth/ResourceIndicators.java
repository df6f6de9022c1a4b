package dev.sepia.api.oauth;

import dev.sepia.core.installation.Issuer;
import dev.sepia.core.oauth.GatewayResource;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.security.oauth2.core.OAuth2Error;
import org.springframework.stereotype.Component;

/** The {@code resource} parameter (RFC 8707), which names one of the gateway's URLs or else the API. */
@Component
class ResourceIndicators {
    static final String PARAMETER = "resource";

    private final Issuer issuer;

    ResourceIndicators(Issuer issuer) {
        this.issuer = issuer;
    }

    Optional<GatewayResource> gatewayIn(Map<String, Object> parameters) {
        return pathIn(parameters).flatMap(GatewayResource::at);
    }

    /** Whether the parameter is absent, or names this gateway path, or the API if the path is null. */
    boolean fits(Map<String, Object> parameters, @Nullable String gatewayPath) {
        if (!parameters.containsKey(PARAMETER)) {
            return true;
        }
        return gatewayPath == null
                ? pathIn(parameters)
                        .filter(path -> path.matches("(/api/v1)?/?"))
                        .isPresent()
                : gatewayIn(parameters).equals(GatewayResource.at(gatewayPath));
    }

    OAuth2Error invalidTarget() {
        String description =
                "The resource must be the same throughout. The gateway's is %s/mcp/workspaces/ID or /mcp/interfaces/ID."
                        .formatted(issuer.require());
        return new OAuth2Error("invalid_target", description, null);
    }

    private Optional<String> pathIn(Map<String, Object> parameters) {
        String origin = issuer.require();
        return parameters.get(PARAMETER) instanceof String url && url.regionMatches(true, 0, origin, 0, origin.length())
                ? Optional.of(url.substring(origin.length()))
                : Optional.empty();
    }
}
