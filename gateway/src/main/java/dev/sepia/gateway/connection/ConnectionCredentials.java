package dev.sepia.gateway.connection;

import static java.util.Objects.requireNonNull;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installation.Issuer;
import dev.sepia.gateway.connection.oauth.Challenge;
import dev.sepia.gateway.connection.oauth.IssuedTokens;
import dev.sepia.gateway.connection.oauth.ScopeSet;
import dev.sepia.gateway.upstream.Credentials;
import dev.sepia.gateway.upstream.ServerFailure;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** What the gateway presents to a Connection's server. Secrets are unsealed for each request, and kept nowhere else. */
@Component
class ConnectionCredentials {
    private final ConnectionVault vault;
    private final TokenRefreshes refreshes;
    private final SignInTable signIns;
    private final Issuer sepia;

    ConnectionCredentials(ConnectionVault vault, TokenRefreshes refreshes, SignInTable signIns, Issuer sepia) {
        this.vault = vault;
        this.refreshes = refreshes;
        this.signIns = signIns;
        this.sepia = sepia;
    }

    Credentials of(Connection connection, PrincipalId person) {
        return switch (connection.authentication()) {
            case NONE -> Credentials.NONE;
            case HEADER ->
                () -> explained(() -> Map.of(requireNonNull(connection.headerName()), vault.secretOf(connection)));
            case OAUTH -> new Personal(connection, person);
        };
    }

    private static <T> T explained(Supplier<T> step) throws ServerFailure {
        try {
            return step.get();
        } catch (SepiaException failure) {
            throw ServerFailure.beforeRunning("cannot be given credentials (" + failure.getMessage() + ")");
        }
    }

    private final class Personal implements Credentials {
        private final Connection connection;
        private final PrincipalId person;

        Personal(Connection connection, PrincipalId person) {
            this.connection = connection;
            this.person = person;
        }

        @Override
        public Map<String, String> headers() throws ServerFailure {
            IssuedTokens held = held();
            if (held.needsRefresh()) {
                try {
                    return refreshed(held).asHeaders();
                } catch (ServerFailure failure) {
                    // An authorization server that is down does not stop a token that still works.
                    if (held().hasExpired()) {
                        throw failure;
                    }
                }
            }
            return held.asHeaders();
        }

        @Override
        public boolean renew(Refusal refusal) throws ServerFailure {
            IssuedTokens held = held();
            Challenge challenge = Challenge.parse(refusal.challenge());
            if (challenge.wantsMoreScopes()) {
                SignIn signIn = requireNonNull(connection.signIn());
                ScopeSet missing = challenge.scopes().without(signIn.scopes());
                if (missing.isEmpty()) {
                    return false;
                }
                signIns.setMissingScopes(signIn, missing.and(signIn.missingScopes()));
                throw signInAt("needs more access than you have granted it. Sign in again");
            }
            if (refusal.status() == 401 && held.asHeaders().equals(refusal.presented())) {
                if (held.refresh() == null) {
                    refreshes.giveUp(connection, person);
                }
                var _ = refreshed(held);
            }
            return refusal.status() == 401;
        }

        private IssuedTokens held() throws ServerFailure {
            return explained(() -> Optional.ofNullable(connection.signIn()).flatMap(vault::tokensOf))
                    .orElseThrow(() -> signInAt("needs you to sign in"));
        }

        private IssuedTokens refreshed(IssuedTokens stale) throws ServerFailure {
            Optional<IssuedTokens> fresh = stale.refresh() == null
                    ? Optional.empty()
                    : explained(() -> refreshes.after(stale, connection, person));
            return fresh.orElseThrow(() -> signInAt("needs you to sign in again"));
        }

        private ServerFailure signInAt(String words) {
            return ServerFailure.beforeRunning(
                    "%s (%s%s)".formatted(words, sepia.url().orElse(""), connection.signInPath()));
        }
    }
}
