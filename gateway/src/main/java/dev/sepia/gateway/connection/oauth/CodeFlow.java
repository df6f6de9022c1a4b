package dev.sepia.gateway.connection.oauth;

import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.AuthorizationGrant;
import com.nimbusds.oauth2.sdk.AuthorizationRequest;
import com.nimbusds.oauth2.sdk.AuthorizationResponse;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.RefreshTokenGrant;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.TokenRevocationRequest;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.token.BearerAccessToken;
import com.nimbusds.oauth2.sdk.token.RefreshToken;
import com.nimbusds.oauth2.sdk.token.Token;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** The authorization code flow with PKCE and a resource indicator, and what follows it: refresh and revocation. */
@Component
public class CodeFlow {
    /** The longest that one request to a token endpoint takes. */
    public static final Duration TIME_LIMIT = GuardedSender.TIME_LIMIT;

    private static final Logger LOG = LoggerFactory.getLogger(CodeFlow.class);

    private final GuardedSender sender;

    CodeFlow(GuardedSender sender) {
        this.sender = sender;
    }

    /**
     * What must be remembered, in secret, until the person's browser comes back.
     *
     * @param namesIssuer whether the server has promised to name itself in its answer (RFC 9207)
     */
    public record Started(String state, String verifier, ScopeSet scopes, boolean namesIssuer) {
        public static Started with(Discovered server, ScopeSet scopes) {
            return new Started(
                    new State().getValue(),
                    new CodeVerifier().getValue(),
                    scopes,
                    server.metadata().supportsAuthorizationResponseIssuerParam());
        }

        /** Where the person is asked. */
        public URI location(OAuthClient client) {
            return new AuthorizationRequest.Builder(ResponseType.CODE, new ClientID(client.clientId()))
                    .endpointURI(client.provider().authorizationEndpoint())
                    .redirectionURI(client.redirectUri())
                    .resource(client.provider().resource())
                    .scope(
                            scopes.isEmpty()
                                    ? null
                                    : new com.nimbusds.oauth2.sdk.Scope(
                                            scopes.names().toArray(String[]::new)))
                    .state(new State(state))
                    .codeChallenge(new CodeVerifier(verifier), CodeChallengeMethod.S256)
                    .build()
                    .toURI();
        }

        @Override
        public String toString() {
            return "Started[scopes=" + scopes + "]";
        }
    }

    /** Checks the answer that the browser has brought, and exchanges its code. */
    public IssuedTokens finish(
            ClientRegistrations.Registered client, Started started, Map<String, List<String>> answer) {
        OAuthClient own = client.client();
        AuthorizationResponse response = parse(own, answer);
        if (!new State(started.state()).equals(response.getState())) {
            throw ErrorCode.INVALID_ARGUMENT.exception("This is not the answer to your latest sign-in. Start again.");
        }
        if (response.getIssuer() == null
                ? started.namesIssuer()
                : !response.getIssuer().getValue().equals(own.provider().issuer())) {
            throw ErrorCode.INVALID_ARGUMENT.exception("This answer does not come from %s."
                    .formatted(own.provider().issuer()));
        }
        if (!response.indicatesSuccess()) {
            throw OAuthFailures.refused(
                    "the sign-in", response.toErrorResponse().getErrorObject());
        }
        AuthorizationCode code = response.toSuccessResponse().getAuthorizationCode();
        if (code == null) {
            throw OAuthFailures.unusable("The authorization server's answer has no code.");
        }
        return exchange(
                client,
                new AuthorizationCodeGrant(code, own.redirectUri(), new CodeVerifier(started.verifier())),
                null);
    }

    public IssuedTokens refresh(ClientRegistrations.Registered client, String refreshToken) {
        return exchange(client, new RefreshTokenGrant(new RefreshToken(refreshToken)), refreshToken);
    }

    /** Tells the server that the tokens are no longer needed, if it takes such news (RFC 7009). */
    public void revoke(ClientRegistrations.Registered client, IssuedTokens tokens) {
        OAuthClient own = client.client();
        URI endpoint = own.provider().revocationEndpoint();
        if (endpoint == null) {
            return;
        }
        Token token =
                tokens.refresh() == null ? new BearerAccessToken(tokens.access()) : new RefreshToken(tokens.refresh());
        try {
            sender.send(own.authentication(client.secret())
                    .map(proof -> new TokenRevocationRequest(endpoint, proof, token))
                    .orElseGet(() -> new TokenRevocationRequest(endpoint, new ClientID(own.clientId()), token))
                    .toHTTPRequest());
        } catch (SepiaException failure) {
            LOG.warn("A token was deleted but not revoked: {}", failure.getMessage());
        }
    }

    private IssuedTokens exchange(
            ClientRegistrations.Registered client, AuthorizationGrant grant, @Nullable String earlierRefresh) {
        OAuthClient own = client.client();
        URI endpoint = own.provider().tokenEndpoint();
        TokenRequest request = own.authentication(client.secret())
                .map(proof -> new TokenRequest.Builder(endpoint, proof, grant))
                .orElseGet(() -> new TokenRequest.Builder(endpoint, new ClientID(own.clientId()), grant))
                .resource(own.provider().resource())
                .build();
        try {
            TokenResponse response = TokenResponse.parse(sender.send(request.toHTTPRequest()));
            if (!response.indicatesSuccess()) {
                throw OAuthFailures.refused(
                        "to issue a token", response.toErrorResponse().getErrorObject());
            }
            return IssuedTokens.of(response.toSuccessResponse().getTokens(), earlierRefresh);
        } catch (ParseException | IllegalArgumentException _) {
            throw OAuthFailures.unusable("The authorization server's token endpoint did not answer with a token.");
        }
    }

    private static AuthorizationResponse parse(OAuthClient client, Map<String, List<String>> answer) {
        try {
            return AuthorizationResponse.parse(client.redirectUri(), answer);
        } catch (ParseException | IllegalArgumentException _) {
            throw OAuthFailures.unusable("The authorization server's answer is not valid OAuth.");
        }
    }
}
