package dev.sepia.core.account;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.Principals;
import dev.sepia.core.access.Scope;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.error.ErrorCode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/** Signs people in with a password, and finds them by address. */
@Service
public class Accounts {
    /** One stranger cannot lock a person out: the tight limit is for one account from one address. */
    private static final int FAILURES_PER_ACCOUNT_AND_ADDRESS = 10;

    private static final int FAILURES_PER_ACCOUNT_OR_ADDRESS = 100;

    private final AccountRepository accounts;
    private final Principals principals;
    private final Throttle throttle;
    private final ProviderSettings provider;
    private final TransactionTemplate transactions;
    private final Audit audit;

    Accounts(
            AccountRepository accounts,
            Principals principals,
            Throttle throttle,
            ProviderSettings provider,
            TransactionTemplate transactions,
            Audit audit) {
        this.accounts = accounts;
        this.principals = principals;
        this.throttle = throttle;
        this.provider = provider;
        this.transactions = transactions;
        this.audit = audit;
    }

    public Optional<Account> find(PrincipalId principal) {
        return accounts.findById(principal);
    }

    /** For adding a member by address. Any admin can make an account under any address, so only a verified one counts. */
    public PrincipalId findToAdd(Caller caller, WorkspaceId workspace, String email) {
        caller.require(Action.MANAGE_MEMBERS, workspace);
        return accounts.findByEmail(Account.parseEmail(email))
                .filter(Account::emailVerified)
                .map(Account::principalId)
                .orElseThrow(() -> ErrorCode.NOT_FOUND.exception(
                        "No account has this verified address. Invite the person instead."));
    }

    public PrincipalId signIn(String email, String password, String address) {
        return admit(verify(Account.parseEmail(email), password, address).principalId(), "password");
    }

    /** Ends all of the person's browser sessions. */
    public void changePassword(Caller caller, String current, String next, String address) {
        caller.requireScope(Scope.ADMIN);
        String email = find(caller.principalId())
                .orElseThrow(() -> ErrorCode.FAILED_PRECONDITION.exception("You have no password to change."))
                .email();
        String hash = Passwords.hash(next);
        Account account = verify(email, current, address);
        transactions.executeWithoutResult(_ -> {
            accounts.update(account.withPasswordHash(hash));
            accounts.endSessions(account.principalId());
            audit.record(null, caller.principalId(), "account.password_changed", caller.principalId(), Map.of());
        });
    }

    /** The last step of every way to sign in. */
    PrincipalId admit(PrincipalId principal, String method) {
        if (principals.require(principal).disabled()) {
            throw ErrorCode.FORBIDDEN.exception("An operator has disabled this account.");
        }
        audit.record(null, principal, "account.signed_in", principal, Map.of("method", method));
        return principal;
    }

    private Account verify(String email, String password, String address) {
        provider.requirePasswords();
        String both = Throttle.from("password of " + email, address);
        List<String> either = List.of(Throttle.from("password", address), "password of " + email);
        throttle.count(both, FAILURES_PER_ACCOUNT_AND_ADDRESS);
        either.forEach(key -> throttle.count(key, FAILURES_PER_ACCOUNT_OR_ADDRESS));
        Optional<Account> account = accounts.findByEmail(email);
        if (!Passwords.matches(password, account.map(Account::passwordHash).orElse(null))) {
            throw ErrorCode.UNAUTHENTICATED.exception("The address or the password is wrong.");
        }
        throttle.forgive(both);
        either.forEach(throttle::forgive);
        return account.orElseThrow();
    }
}
