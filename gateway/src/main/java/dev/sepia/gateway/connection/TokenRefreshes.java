package dev.sepia.gateway.connection;

import static java.util.Objects.requireNonNull;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.storage.DatabaseFailures;
import dev.sepia.core.storage.Identifier;
import dev.sepia.core.storage.Notifications;
import dev.sepia.gateway.connection.oauth.CodeFlow;
import dev.sepia.gateway.connection.oauth.IssuedTokens;
import dev.sepia.gateway.connection.oauth.OAuthFailures;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.core.retry.RetryTemplate;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Refreshes a person's tokens once, however many calls on however many replicas need it: a refresh token may work only
 * once. One caller takes a lease in the ledger, and the others wait for it. Nobody holds a database connection meanwhile.
 */
@Component
class TokenRefreshes {
    private static final Duration LEASE = CodeFlow.TIME_LIMIT.multipliedBy(3);

    /** Until it is stored, a new refresh token exists in this process alone. */
    private static final RetryTemplate THROUGH_AN_OUTAGE = new RetryTemplate(RetryPolicy.builder()
            .predicate(failure -> DatabaseFailures.explain(failure).isPresent())
            .maxRetries(Long.MAX_VALUE)
            .delay(Duration.ofMillis(250))
            .timeout(LEASE)
            .build());

    private final SignInTable table;
    private final ConnectionVault vault;
    private final CodeFlow flow;
    private final ConnectionEvents events;
    private final Notifications notifications;
    private final TransactionTemplate transactions;

    TokenRefreshes(
            SignInTable table,
            ConnectionVault vault,
            CodeFlow flow,
            ConnectionEvents events,
            Notifications notifications,
            TransactionTemplate transactions) {
        this.table = table;
        this.vault = vault;
        this.flow = flow;
        this.events = events;
        this.notifications = notifications;
        this.transactions = transactions;
    }

    /** The tokens that follow {@code stale}, or empty if the sign-in has ended. */
    Optional<IssuedTokens> after(IssuedTokens stale, Connection connection, PrincipalId person) {
        SignIn signIn = requireNonNull(connection.signIn());
        Optional<Long> lease = table.lease(signIn, LEASE);
        if (lease.isEmpty()) {
            return awaitOther(signIn, stale);
        }
        try {
            Optional<IssuedTokens> current = vault.tokensOf(signIn);
            return current.filter(stale::equals).isEmpty() ? current : refresh(stale, connection, signIn, lease.get());
        } catch (SepiaException failure) {
            if (!failure.reason().equals(OAuthFailures.GRANT_ENDED)) {
                throw failure;
            }
            transactions.executeWithoutResult(_ -> {
                if (table.release(signIn, lease.get())) {
                    lapse(connection, person);
                }
            });
            return Optional.empty();
        } finally {
            var _ = table.release(signIn, lease.get());
            notifications.publish(new Topic(signIn));
        }
    }

    /** Ends a sign-in whose token was turned down, and which has no refresh token. */
    void giveUp(Connection connection, PrincipalId person) {
        transactions.executeWithoutResult(_ -> lapse(connection, person));
    }

    private void lapse(Connection connection, PrincipalId person) {
        if (table.delete(requireNonNull(connection.signIn()))) {
            events.record(person, "sign_in_lapsed", connection);
        }
    }

    private Optional<IssuedTokens> refresh(IssuedTokens stale, Connection connection, SignIn signIn, long lease) {
        IssuedTokens fresh = flow.refresh(vault.clientOf(connection), requireNonNull(stale.refresh()));
        THROUGH_AN_OUTAGE.invoke(() -> transactions.executeWithoutResult(_ -> {
            if (table.release(signIn, lease)) {
                vault.putTokens(signIn, fresh);
            }
        }));
        return vault.tokensOf(signIn);
    }

    private Optional<IssuedTokens> awaitOther(SignIn signIn, IssuedTokens stale) {
        Instant deadline = Instant.now().plus(CodeFlow.TIME_LIMIT).plusSeconds(1);
        try (var released = notifications.subscribe(new Topic(signIn))) {
            while (true) {
                boolean busy = table.isLeased(signIn) && Instant.now().isBefore(deadline);
                Optional<IssuedTokens> current = vault.tokensOf(signIn);
                if (current.filter(stale::equals).isEmpty()) {
                    return current;
                }
                if (!busy) {
                    break;
                }
                released.await(Duration.between(Instant.now(), deadline));
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        throw ErrorCode.UNAVAILABLE.exception("Your token could not be refreshed just now. Try again.");
    }

    private record Topic(SignIn signIn) implements Identifier {
        @Override
        public String value() {
            return "mcp-refresh/" + signIn.revision();
        }
    }
}
