package dev.sepia.api.oauth;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sepia.api.security.CallerAuthentication;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.oauth.ClientId;
import dev.sepia.core.oauth.Consents;
import dev.sepia.core.oauth.Grant;
import dev.sepia.core.oauth.GrantTokens;
import dev.sepia.core.oauth.GrantTokens.Found;
import dev.sepia.core.oauth.GrantTokens.Kind;
import dev.sepia.core.oauth.GrantTokens.Token;
import java.security.Principal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.support.NoOpCache;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.config.annotation.web.configurers.oauth2.server.authorization.OAuth2AuthorizationEndpointConfigurer;
import org.springframework.security.config.annotation.web.configurers.oauth2.server.authorization.OAuth2TokenEndpointConfigurer;
import org.springframework.security.oauth2.core.AuthorizationGrantType;
import org.springframework.security.oauth2.core.OAuth2AccessToken;
import org.springframework.security.oauth2.core.OAuth2AuthenticationException;
import org.springframework.security.oauth2.core.OAuth2Error;
import org.springframework.security.oauth2.core.OAuth2ErrorCodes;
import org.springframework.security.oauth2.core.OAuth2RefreshToken;
import org.springframework.security.oauth2.core.OAuth2Token;
import org.springframework.security.oauth2.core.endpoint.OAuth2AuthorizationRequest;
import org.springframework.security.oauth2.core.endpoint.OAuth2ParameterNames;
import org.springframework.security.oauth2.core.endpoint.PkceParameterNames;
import org.springframework.security.oauth2.core.oidc.endpoint.OidcParameterNames;
import org.springframework.security.oauth2.server.authorization.OAuth2Authorization;
import org.springframework.security.oauth2.server.authorization.OAuth2AuthorizationCode;
import org.springframework.security.oauth2.server.authorization.OAuth2AuthorizationService;
import org.springframework.security.oauth2.server.authorization.OAuth2TokenType;
import org.springframework.security.oauth2.server.authorization.authentication.OAuth2AuthorizationCodeAuthenticationProvider;
import org.springframework.security.oauth2.server.authorization.authentication.OAuth2AuthorizationCodeRequestAuthenticationContext;
import org.springframework.security.oauth2.server.authorization.authentication.OAuth2AuthorizationCodeRequestAuthenticationProvider;
import org.springframework.security.oauth2.server.authorization.authentication.OAuth2AuthorizationConsentAuthenticationContext;
import org.springframework.security.oauth2.server.authorization.authentication.OAuth2AuthorizationConsentAuthenticationProvider;
import org.springframework.security.oauth2.server.authorization.authentication.OAuth2AuthorizationConsentAuthenticationToken;
import org.springframework.security.oauth2.server.authorization.authentication.OAuth2RefreshTokenAuthenticationProvider;
import org.springframework.security.oauth2.server.authorization.authentication.OAuth2TokenSingleUseRegistry;
import org.springframework.security.oauth2.server.authorization.client.RegisteredClient;
import org.springframework.stereotype.Component;

/**
 * The ledger's grants, as Spring Security reads and writes them. The ledger keeps only hashes, so an authorization that
 * is read holds just the token that was presented. What Spring Security has done to it by the time it is saved says
 * what happened: new tokens succeed the presented one, and no new token means that it was revoked.
 */
@Component
class StoredGrants implements OAuth2AuthorizationService {
    private static final String FOUND = Found.class.getName();
    private static final String REQUEST = OAuth2AuthorizationRequest.class.getName();

    private final Consents consents;
    private final GrantTokens tokens;
    private final StoredClients clients;
    private final ResourceIndicators resources;

    StoredGrants(Consents consents, GrantTokens tokens, StoredClients clients, ResourceIndicators resources) {
        this.consents = consents;
        this.tokens = tokens;
        this.clients = clients;
        this.resources = resources;
    }

    void applyTo(OAuth2AuthorizationEndpointConfigurer endpoint) {
        endpoint.authenticationProviders(providers -> providers.forEach(provider -> {
            if (provider instanceof OAuth2AuthorizationCodeRequestAuthenticationProvider requests) {
                requests.setAuthorizationConsentRequired(this::needsConsent);
            } else if (provider instanceof OAuth2AuthorizationConsentAuthenticationProvider answers) {
                answers.setAuthorizationConsentCustomizer(this::recordAnswer);
            }
        }));
    }

    /**
     * {@link GrantTokens#exchange} makes a token work once, across all servers. Spring Security's own memory of used
     * tokens would refuse a second use before the ledger saw it, and so leave a stolen grant alive.
     */
    void applyTo(OAuth2TokenEndpointConfigurer endpoint) {
        var forgetful = new OAuth2TokenSingleUseRegistry(new NoOpCache("used tokens"));
        endpoint.authenticationProviders(providers -> providers.forEach(provider -> {
            if (provider instanceof OAuth2AuthorizationCodeAuthenticationProvider codes) {
                codes.setTokenSingleUseRegistry(forgetful);
            } else if (provider instanceof OAuth2RefreshTokenAuthenticationProvider refreshes) {
                refreshes.setTokenSingleUseRegistry(forgetful);
            }
        }));
    }

    static Grant grantOf(OAuth2Authorization authorization) {
        return requireNonNull(authorization.<Found>getAttribute(FOUND)).grant();
    }

    @Override
    public @Nullable OAuth2Authorization findByToken(String secret, @Nullable OAuth2TokenType type) {
        Set<Kind> kinds = switch (type == null ? "" : type.getValue()) {
            case "state" -> Set.of(Kind.CONSENT);
            case "code" -> Set.of(Kind.CODE);
            case "refresh_token" -> Set.of(Kind.REFRESH);
            default -> Set.of(Kind.ACCESS, Kind.REFRESH);
        };
        return tokens.find(secret)
                .filter(found -> kinds.contains(found.token().kind()))
                .map(this::translate)
                .orElse(null);
    }

    @Override
    public void save(OAuth2Authorization authorization) {
        Found presented = authorization.getAttribute(FOUND);
        if (presented == null) {
            open(authorization);
            return;
        }
        List<Token> successors = tokensIn(authorization).stream()
                .filter(token -> !token.secret().equals(presented.token().secret()))
                .toList();
        if (successors.isEmpty()) {
            remove(authorization);
        } else if (!tokens.exchange(presented, successors)) {
            throw new OAuth2AuthenticationException(new OAuth2Error(
                    OAuth2ErrorCodes.INVALID_GRANT,
                    "This was used before, so its grant has ended. Sign in again.",
                    null));
        }
    }

    @Override
    public void remove(OAuth2Authorization authorization) {
        consents.end(grantOf(authorization), null, "given_up");
    }

    @Override
    public @Nullable OAuth2Authorization findById(String id) {
        throw new UnsupportedOperationException("A grant is found by one of its tokens");
    }

    private boolean needsConsent(OAuth2AuthorizationCodeRequestAuthenticationContext context) {
        OAuth2AuthorizationRequest request = requireNonNull(context.getAuthorizationRequest());
        return requireNonNullElse(parameter(request, "prompt"), "").contains("consent")
                || !consents.wasApprovedBefore(
                        callerOf(context.getAuthentication().getPrincipal()), asked(request));
    }

    private void recordAnswer(OAuth2AuthorizationConsentAuthenticationContext context) {
        OAuth2AuthorizationConsentAuthenticationToken answer = context.getAuthentication();
        if (!answer.getScopes().isEmpty()) {
            consents.approve(
                    callerOf(answer.getPrincipal()),
                    grantOf(context.getAuthorization()).id(),
                    answer.getAdditionalParameters().get("workspace_id") instanceof String id
                            ? new WorkspaceId(id)
                            : null);
        }
    }

    private void open(OAuth2Authorization authorization) {
        Caller person = callerOf(authorization.getAttribute(Principal.class.getName()));
        Grant grant = consents.open(person, asked(requireNonNull(authorization.getAttribute(REQUEST))));
        String question = authorization.getAttribute(OAuth2ParameterNames.STATE);
        if (question == null) {
            consents.approve(person, grant.id(), null);
            tokensIn(authorization).forEach(code -> tokens.add(grant.id(), code));
        } else {
            tokens.add(grant.id(), new Token(Kind.CONSENT, question, Set.copyOf(grant.scopes()), grant.expiresAt()));
        }
    }

    private Consents.Asked asked(OAuth2AuthorizationRequest request) {
        String workspace = parameter(request, "workspace_id");
        return new Consents.Asked(
                new ClientId(request.getClientId()),
                request.getScopes(),
                resources.gatewayIn(request.getAdditionalParameters()).orElse(null),
                workspace == null ? null : new WorkspaceId(workspace),
                new Grant.Request(
                        request.getRedirectUri(),
                        request.getState(),
                        requireNonNull(parameter(request, PkceParameterNames.CODE_CHALLENGE)),
                        parameter(request, OidcParameterNames.NONCE)));
    }

    private @Nullable OAuth2Authorization translate(Found found) {
        Grant grant = found.grant();
        Token token = found.token();
        RegisteredClient client = clients.findByClientId(grant.clientId().value());
        if (client == null) {
            return null;
        }
        var request = OAuth2AuthorizationRequest.authorizationCode()
                .authorizationUri(IssuerConfiguration.AUTHORIZE)
                .clientId(client.getClientId())
                .redirectUri(grant.request().redirectUri())
                .state(grant.request().state())
                .scopes(token.scopes())
                .additionalParameters(Map.of(
                        PkceParameterNames.CODE_CHALLENGE,
                        grant.request().codeChallenge(),
                        PkceParameterNames.CODE_CHALLENGE_METHOD,
                        "S256"));
        String person = grant.principalId().value();
        var authorization = OAuth2Authorization.withRegisteredClient(client)
                .id(grant.id().value())
                .principalName(person)
                .authorizationGrantType(AuthorizationGrantType.AUTHORIZATION_CODE)
                .authorizedScopes(token.scopes())
                .attribute(FOUND, found)
                .attribute(REQUEST, request.build())
                .attribute(
                        Principal.class.getName(),
                        UsernamePasswordAuthenticationToken.authenticated(person, null, List.of()));
        Instant issuedAt = Instant.EPOCH;
        return (switch (token.kind()) {
                    case CONSENT -> authorization;
                    case CODE ->
                        authorization.token(new OAuth2AuthorizationCode(token.secret(), issuedAt, token.expiresAt()));
                    case ACCESS ->
                        authorization.token(new OAuth2AccessToken(
                                OAuth2AccessToken.TokenType.BEARER, token.secret(), issuedAt, token.expiresAt()));
                    case REFRESH ->
                        authorization.token(new OAuth2RefreshToken(token.secret(), issuedAt, token.expiresAt()));
                })
                .build();
    }

    private static List<Token> tokensIn(OAuth2Authorization authorization) {
        var found = new ArrayList<Token>();
        Map.of(
                        Kind.CODE,
                        OAuth2AuthorizationCode.class,
                        Kind.ACCESS,
                        OAuth2AccessToken.class,
                        Kind.REFRESH,
                        OAuth2RefreshToken.class)
                .forEach((kind, type) -> Optional.ofNullable(authorization.getToken(type))
                        .ifPresent(held -> {
                            OAuth2Token token = held.getToken();
                            Set<String> scopes = token instanceof OAuth2AccessToken access
                                    ? access.getScopes()
                                    : authorization.getAuthorizedScopes();
                            found.add(new Token(
                                    kind, token.getTokenValue(), scopes, requireNonNull(token.getExpiresAt())));
                        }));
        return found;
    }

    private static @Nullable String parameter(OAuth2AuthorizationRequest request, String name) {
        return (String) request.getAdditionalParameters().get(name);
    }

    private static Caller callerOf(@Nullable Object authentication) {
        return ((CallerAuthentication) requireNonNull(authentication)).getPrincipal();
    }
}
