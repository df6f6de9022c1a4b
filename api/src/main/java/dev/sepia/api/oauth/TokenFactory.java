package dev.sepia.api.oauth;

import static java.util.Objects.requireNonNull;

import dev.sepia.core.access.Secrets;
import dev.sepia.core.installation.Issuer;
import dev.sepia.core.oauth.Grant;
import dev.sepia.core.oauth.PersonClaims;
import dev.sepia.core.oauth.Scopes;
import dev.sepia.core.token.SigningKeys;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.security.oauth2.core.OAuth2AccessToken;
import org.springframework.security.oauth2.core.OAuth2AuthenticationException;
import org.springframework.security.oauth2.core.OAuth2RefreshToken;
import org.springframework.security.oauth2.core.OAuth2Token;
import org.springframework.security.oauth2.core.oidc.endpoint.OidcParameterNames;
import org.springframework.security.oauth2.jose.jws.SignatureAlgorithm;
import org.springframework.security.oauth2.jwt.JwsHeader;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtClaimsSet;
import org.springframework.security.oauth2.jwt.JwtEncoderParameters;
import org.springframework.security.oauth2.jwt.NimbusJwtEncoder;
import org.springframework.security.oauth2.server.authorization.OAuth2Authorization;
import org.springframework.security.oauth2.server.authorization.authentication.OAuth2AuthorizationCodeAuthenticationToken;
import org.springframework.security.oauth2.server.authorization.authentication.OAuth2AuthorizationGrantAuthenticationToken;
import org.springframework.security.oauth2.server.authorization.token.OAuth2TokenContext;
import org.springframework.security.oauth2.server.authorization.token.OAuth2TokenGenerator;
import org.springframework.stereotype.Component;

/** Makes the tokens of a grant. Access tokens are opaque: each use reads the ledger anyway, and so checks no signature. */
@Component
class TokenFactory implements OAuth2TokenGenerator<OAuth2Token> {
    private static final Duration ACCESS_LIFE = Duration.ofHours(1);
    private static final Duration REFRESH_LIFE = Duration.ofDays(30);
    private static final Duration ID_LIFE = Duration.ofMinutes(10);

    private final Issuer issuer;
    private final PersonClaims people;
    private final ResourceIndicators resources;
    private final NimbusJwtEncoder encoder;

    TokenFactory(Issuer issuer, PersonClaims people, ResourceIndicators resources, SigningKeys keys) {
        this.issuer = issuer;
        this.people = people;
        this.resources = resources;
        this.encoder = new NimbusJwtEncoder(keys.signing());
    }

    @Override
    public @Nullable OAuth2Token generate(OAuth2TokenContext context) {
        OAuth2Authorization authorization = requireNonNull(context.getAuthorization());
        Grant grant = StoredGrants.grantOf(authorization);
        OAuth2AuthorizationGrantAuthenticationToken request = requireNonNull(context.getAuthorizationGrant());
        if (!resources.fits(request.getAdditionalParameters(), grant.resource())) {
            throw new OAuth2AuthenticationException(resources.invalidTarget());
        }
        Instant now = Instant.now();
        Set<String> scopes = context.getAuthorizedScopes();
        return switch (context.getTokenType().getValue()) {
            case "access_token" ->
                new OAuth2AccessToken(
                        OAuth2AccessToken.TokenType.BEARER,
                        Secrets.next("sepia_at_"),
                        now,
                        now.plus(ACCESS_LIFE),
                        scopes);
            case "refresh_token" ->
                authorization.getAuthorizedScopes().contains(Scopes.OFFLINE_ACCESS)
                        ? new OAuth2RefreshToken(Secrets.next("sepia_rt_"), now, now.plus(REFRESH_LIFE))
                        : null;
            case "id_token" ->
                idToken(grant, scopes, now, request instanceof OAuth2AuthorizationCodeAuthenticationToken);
            default -> null;
        };
    }

    private Jwt idToken(Grant grant, Set<String> scopes, Instant now, boolean first) {
        JwtClaimsSet.Builder claims = JwtClaimsSet.builder()
                .claims(all -> all.putAll(people.of(grant, scopes)))
                .issuer(issuer.require())
                .audience(List.of(grant.clientId().value()))
                .issuedAt(now)
                .expiresAt(now.plus(ID_LIFE));
        if (first && grant.request().nonce() != null) {
            claims.claim(OidcParameterNames.NONCE, grant.request().nonce());
        }
        return encoder.encode(JwtEncoderParameters.from(
                JwsHeader.with(SignatureAlgorithm.ES256).build(), claims.build()));
    }
}
