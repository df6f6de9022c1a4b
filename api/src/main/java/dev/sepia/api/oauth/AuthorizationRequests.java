package dev.sepia.api.oauth;

import dev.sepia.api.security.CallerAuthentication;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.oauth.Client;
import dev.sepia.core.oauth.ClientId;
import dev.sepia.core.oauth.Clients;
import dev.sepia.core.oauth.MetadataDocuments;
import dev.sepia.core.oauth.Scopes;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.security.config.annotation.web.configurers.oauth2.server.authorization.OAuth2AuthorizationEndpointConfigurer;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.oauth2.server.authorization.authentication.OAuth2AuthorizationCodeRequestAuthenticationContext;
import org.springframework.security.oauth2.server.authorization.authentication.OAuth2AuthorizationCodeRequestAuthenticationException;
import org.springframework.security.oauth2.server.authorization.authentication.OAuth2AuthorizationCodeRequestAuthenticationToken;
import org.springframework.security.oauth2.server.authorization.authentication.OAuth2AuthorizationCodeRequestAuthenticationValidator;
import org.springframework.security.oauth2.server.authorization.client.RegisteredClient;
import org.springframework.security.oauth2.server.authorization.web.authentication.OAuth2AuthorizationCodeRequestAuthenticationConverter;
import org.springframework.stereotype.Component;

/** Reads and checks a request to the authorization endpoint, where Sepia's rules go beyond Spring Security's. */
@Component
class AuthorizationRequests {
    private static final Pattern LOCALHOST = Pattern.compile("^http://localhost(:\\d{1,5})?(?=/|$)");

    private final OAuth2AuthorizationCodeRequestAuthenticationConverter standard =
            new OAuth2AuthorizationCodeRequestAuthenticationConverter();
    private final Clients clients;
    private final MetadataDocuments documents;
    private final ResourceIndicators resources;

    AuthorizationRequests(Clients clients, MetadataDocuments documents, ResourceIndicators resources) {
        this.clients = clients;
        this.documents = documents;
        this.resources = resources;
    }

    void applyTo(OAuth2AuthorizationEndpointConfigurer endpoint) {
        endpoint.authorizationRequestConverters(converters -> converters.replaceAll(
                        converter -> converter.getClass() == standard.getClass() ? this::read : converter))
                .authorizationCodeRequestAuthenticationValidator(this::check);
    }

    /** Such a request is answered without the sign-in page, with an error if need be. */
    static boolean forbidsPrompt(HttpServletRequest request) {
        return request.getRequestURI().equals(IssuerConfiguration.AUTHORIZE)
                && "none".equals(request.getParameter("prompt"));
    }

    /** Null sends a stranger to sign in, before anything is looked up or fetched for them. */
    private @Nullable Authentication read(HttpServletRequest http) {
        boolean signedIn = SecurityContextHolder.getContext().getAuthentication() instanceof CallerAuthentication;
        if (!(signedIn || forbidsPrompt(http))
                || !(standard.convert(http) instanceof OAuth2AuthorizationCodeRequestAuthenticationToken request)) {
            return null;
        }
        Map<String, Object> parameters = request.getAdditionalParameters();
        if (parameters.containsKey("request_uri")
                || !parameters.values().stream().allMatch(String.class::isInstance)) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "The app repeated a parameter, or sent request_uri. Sepia takes neither.");
        }
        var id = new ClientId(request.getClientId());
        Client client = (signedIn && id.isUrl() ? Optional.of(documents.fetch(id)) : clients.find(id))
                .filter(found -> !found.redirectUris().isEmpty())
                .orElseThrow(() -> ErrorCode.INVALID_ARGUMENT.exception(
                        "Sepia does not know this app's client_id. Remove Sepia from the app, and add it again."));
        // MCP clients guess at scopes. The gateway has one set of them, and the token's reply names it.
        boolean forGateway = client.kind() == Client.Kind.SELF_DESCRIBED
                || request.getScopes().contains(Scopes.MCP_INVOKE)
                || resources.gatewayIn(parameters).isPresent();
        return new OAuth2AuthorizationCodeRequestAuthenticationToken(
                request.getAuthorizationUri(),
                request.getClientId(),
                (Authentication) request.getPrincipal(),
                request.getRedirectUri(),
                request.getState(),
                forGateway ? Set.copyOf(Scopes.OF_GATEWAY) : request.getScopes(),
                parameters);
    }

    private void check(OAuth2AuthorizationCodeRequestAuthenticationContext context) {
        OAuth2AuthorizationCodeRequestAuthenticationToken request = context.getAuthentication();
        if (!isRegisteredAtLocalhost(request.getRedirectUri(), context.getRegisteredClient())) {
            OAuth2AuthorizationCodeRequestAuthenticationValidator.DEFAULT_REDIRECT_URI_VALIDATOR.accept(context);
        }
        OAuth2AuthorizationCodeRequestAuthenticationValidator.DEFAULT_SCOPE_VALIDATOR.accept(context);
        Map<String, Object> parameters = request.getAdditionalParameters();
        boolean fits = request.getScopes().contains(Scopes.MCP_INVOKE)
                ? !parameters.containsKey(ResourceIndicators.PARAMETER)
                        || resources.gatewayIn(parameters).isPresent()
                : resources.fits(parameters, null);
        if (!fits) {
            throw new OAuth2AuthorizationCodeRequestAuthenticationException(resources.invalidTarget(), request);
        }
    }

    /** Spring Security frees the port for 127.0.0.1 alone, and desktop MCP clients expect the same of localhost. */
    private static boolean isRegisteredAtLocalhost(@Nullable String requested, RegisteredClient client) {
        return requested != null
                && LOCALHOST.matcher(requested).find()
                && client.getRedirectUris().stream()
                        .map(AuthorizationRequests::withoutPort)
                        .anyMatch(withoutPort(requested)::equals);
    }

    private static String withoutPort(String uri) {
        return LOCALHOST.matcher(uri).replaceFirst("http://localhost");
    }
}
