package dev.sepia.gateway.connection.oauth;

import com.google.common.collect.Comparators;
import com.nimbusds.oauth2.sdk.token.AccessToken;
import com.nimbusds.oauth2.sdk.token.AccessTokenType;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a token endpoint has issued.
 *
 * @param refreshAt a little before {@code expiresAt}; both are absent if the server did not say
 * @param scopes empty if they are those that were asked for
 */
public record IssuedTokens(
        String access,
        @Nullable String refresh,
        @Nullable Instant refreshAt,
        @Nullable Instant expiresAt,
        ScopeSet scopes) {
    private static final Duration MARGIN = Duration.ofMinutes(1);
    private static final Duration LONGEST_LIFE = Duration.ofDays(3650);

    /** A server that does not rotate refresh tokens leaves the earlier one in force. */
    static IssuedTokens of(com.nimbusds.oauth2.sdk.token.Tokens tokens, @Nullable String earlierRefresh) {
        AccessToken access = tokens.getAccessToken();
        if (!AccessTokenType.BEARER.equals(access.getType())
                || !access.getValue().matches("[!-~]{1,16384}")) {
            throw OAuthFailures.unusable("The authorization server issued something other than a bearer token.");
        }
        String refresh = tokens.getRefreshToken() == null
                ? earlierRefresh
                : tokens.getRefreshToken().getValue();
        ScopeSet scopes = ScopeSet.parse(Objects.toString(access.getScope(), ""));
        if (access.getLifetime() <= 0) {
            return new IssuedTokens(access.getValue(), refresh, null, null, scopes);
        }
        Duration life = Comparators.min(Duration.ofSeconds(access.getLifetime()), LONGEST_LIFE);
        Instant end = Instant.now().plus(life);
        return new IssuedTokens(
                access.getValue(), refresh, end.minus(Comparators.min(MARGIN, life.dividedBy(2))), end, scopes);
    }

    public boolean needsRefresh() {
        return refreshAt != null && !Instant.now().isBefore(refreshAt);
    }

    public boolean hasExpired() {
        return expiresAt != null && !Instant.now().isBefore(expiresAt);
    }

    public Map<String, String> asHeaders() {
        return Map.of("Authorization", "Bearer " + access);
    }

    @Override
    public String toString() {
        return "IssuedTokens[expiresAt=" + expiresAt + "]";
    }
}
