package dev.sepia.api.oauth;

import dev.sepia.core.oauth.GrantTokens;
import dev.sepia.core.oauth.PersonClaims;
import dev.sepia.core.token.InterfaceTokens;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.springframework.security.authentication.AuthenticationProvider;
import org.springframework.security.config.annotation.web.configurers.oauth2.server.authorization.OAuth2TokenIntrospectionEndpointConfigurer;
import org.springframework.security.core.Authentication;
import org.springframework.security.oauth2.core.OAuth2AuthenticationException;
import org.springframework.security.oauth2.core.OAuth2ErrorCodes;
import org.springframework.security.oauth2.server.authorization.authentication.OAuth2ClientAuthenticationToken;
import org.springframework.security.oauth2.server.authorization.authentication.OAuth2TokenIntrospectionAuthenticationToken;
import org.springframework.stereotype.Component;

/** Tells a confidential client whether a token holds now: an Interface token for the named resource, or one of its own. */
@Component
class Introspection {
    private final InterfaceTokens interfaceTokens;
    private final GrantTokens grantTokens;
    private final PersonClaims people;

    Introspection(InterfaceTokens interfaceTokens, GrantTokens grantTokens, PersonClaims people) {
        this.interfaceTokens = interfaceTokens;
        this.grantTokens = grantTokens;
        this.people = people;
    }

    /** The reply is written here because Spring Security's would make {@code aud} a list. */
    void applyTo(OAuth2TokenIntrospectionEndpointConfigurer endpoint) {
        endpoint.authenticationProviders(providers -> providers.replaceAll(_ -> new ConfidentialClients()))
                .introspectionResponseHandler((_, response, asked) ->
                        JsonReplies.write(response, 200, answer((OAuth2TokenIntrospectionAuthenticationToken) asked)));
    }

    private Map<String, Object> answer(OAuth2TokenIntrospectionAuthenticationToken asked) {
        String client = ((Authentication) asked.getPrincipal()).getName();
        Optional<Map<String, Object>> claims = asked.getAdditionalParameters().get(ResourceIndicators.PARAMETER)
                        instanceof String resource
                ? interfaceTokens
                        .validate(asked.getToken(), resource)
                        .map(valid -> valid.token().claims())
                : grantTokens
                        .find(asked.getToken(), GrantTokens.Kind.ACCESS)
                        .filter(found -> found.grant().clientId().value().equals(client))
                        .filter(found -> found.grant().resource() == null)
                        .map(this::claimsOf);
        var answer = new LinkedHashMap<String, Object>();
        answer.put("active", claims.isPresent());
        claims.ifPresent(answer::putAll);
        return answer;
    }

    private Map<String, Object> claimsOf(GrantTokens.Found found) {
        var claims = new LinkedHashMap<>(people.of(found.grant(), found.token().scopes()));
        claims.put("client_id", found.grant().clientId());
        claims.put("scope", String.join(" ", found.token().scopes()));
        claims.put("exp", found.token().expiresAt().getEpochSecond());
        return claims;
    }

    private static final class ConfidentialClients implements AuthenticationProvider {
        @Override
        public Authentication authenticate(Authentication asked) {
            if (asked.getPrincipal() instanceof OAuth2ClientAuthenticationToken client
                    && client.isAuthenticated()
                    && StoredClients.BY_SECRET.contains(client.getClientAuthenticationMethod())) {
                return asked;
            }
            throw new OAuth2AuthenticationException(OAuth2ErrorCodes.INVALID_CLIENT);
        }

        @Override
        public boolean supports(Class<?> type) {
            return OAuth2TokenIntrospectionAuthenticationToken.class.isAssignableFrom(type);
        }
    }
}
