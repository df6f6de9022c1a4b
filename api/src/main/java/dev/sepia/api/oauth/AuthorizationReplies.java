package dev.sepia.api.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.installation.Issuer;
import dev.sepia.core.oauth.Client;
import dev.sepia.core.oauth.ClientId;
import dev.sepia.core.oauth.Clients;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.security.config.annotation.web.configurers.oauth2.server.authorization.OAuth2AuthorizationEndpointConfigurer;
import org.springframework.security.core.Authentication;
import org.springframework.security.oauth2.core.OAuth2AuthenticationException;
import org.springframework.security.oauth2.core.OAuth2ErrorCodes;
import org.springframework.security.oauth2.server.authorization.authentication.OAuth2AuthorizationCodeRequestAuthenticationException;
import org.springframework.security.oauth2.server.authorization.authentication.OAuth2AuthorizationCodeRequestAuthenticationToken;
import org.springframework.stereotype.Component;
import org.springframework.web.util.UriComponentsBuilder;
import org.springframework.web.util.UriUtils;

/** Sends the browser back to the client, naming the issuer (RFC 9207) so that the client cannot be misled about it. */
@Component
class AuthorizationReplies {
    private final Issuer issuer;
    private final Clients clients;

    AuthorizationReplies(Issuer issuer, Clients clients) {
        this.issuer = issuer;
        this.clients = clients;
    }

    void applyTo(OAuth2AuthorizationEndpointConfigurer endpoint) {
        endpoint.authorizationResponseHandler((_, response, granted) -> succeed(response, granted))
                .errorResponseHandler(
                        (_, response, failure) -> fail(response, (OAuth2AuthenticationException) failure));
    }

    private void succeed(HttpServletResponse response, Authentication authentication) throws IOException {
        var granted = (OAuth2AuthorizationCodeRequestAuthenticationToken) authentication;
        sendBack(
                response,
                granted,
                Map.of("code", requireNonNull(granted.getAuthorizationCode()).getTokenValue()));
    }

    /** Anyone can register a redirect URI, so a browser goes to such a one only after its person has pressed a button. */
    private void fail(HttpServletResponse response, OAuth2AuthenticationException failure) throws IOException {
        String code = failure.getError().getErrorCode();
        String description = requireNonNullElse(failure.getError().getDescription(), code);
        var request = failure instanceof OAuth2AuthorizationCodeRequestAuthenticationException known
                ? known.getAuthorizationCodeRequestAuthentication()
                : null;
        if (request == null
                || request.getRedirectUri() == null
                || !(code.equals(OAuth2ErrorCodes.ACCESS_DENIED) || isVouchedFor(request.getClientId()))) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "The app's request is wrong, expired or answered already (%s: %s). Start again from the app."
                            .formatted(code, description));
        }
        sendBack(response, request, Map.of("error", code, "error_description", description));
    }

    private boolean isVouchedFor(String clientId) {
        return clients.find(new ClientId(clientId)).filter(Client::vouchedFor).isPresent();
    }

    private void sendBack(
            HttpServletResponse response,
            OAuth2AuthorizationCodeRequestAuthenticationToken request,
            Map<String, String> outcome)
            throws IOException {
        var parameters = new TreeMap<>(outcome);
        parameters.put("iss", issuer.require());
        if (request.getState() != null) {
            parameters.put("state", request.getState());
        }
        var location = UriComponentsBuilder.fromUriString(requireNonNull(request.getRedirectUri()));
        parameters.forEach((name, value) -> location.queryParam(name, UriUtils.encode(value, UTF_8)));
        response.sendRedirect(location.build().toUriString());
    }
}
