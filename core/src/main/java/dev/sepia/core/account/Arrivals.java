package dev.sepia.core.account;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Callers;
import dev.sepia.core.access.Credential;
import dev.sepia.core.access.Lineage;
import dev.sepia.core.access.Members;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.Principals;
import dev.sepia.core.access.Secrets;
import dev.sepia.core.access.Workspace;
import dev.sepia.core.access.Workspaces;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** What happens when someone follows a one-time link or comes back from the provider. Each method returns whom to sign in. */
@Service
public class Arrivals {
    private final LinkRepository links;
    private final AccountRepository table;
    private final Accounts accounts;
    private final Principals principals;
    private final Workspaces workspaces;
    private final Members members;
    private final Callers callers;
    private final ProviderSettings provider;
    private final Lineage lineage;
    private final Audit audit;

    Arrivals(
            LinkRepository links,
            AccountRepository table,
            Accounts accounts,
            Principals principals,
            Workspaces workspaces,
            Members members,
            Callers callers,
            ProviderSettings provider,
            Lineage lineage,
            Audit audit) {
        this.links = links;
        this.table = table;
        this.accounts = accounts;
        this.principals = principals;
        this.workspaces = workspaces;
        this.members = members;
        this.callers = callers;
        this.provider = provider;
        this.lineage = lineage;
        this.audit = audit;
    }

    /**
     * What a link's page shows.
     *
     * @param name the Workspace's for an invitation, and otherwise the Principal's
     * @param email the invited address, or the Principal's present one
     * @param hasAccount whether an account has that address already
     */
    public record Welcome(Link link, String name, String email, boolean hasAccount) {}

    /** A person as the provider's ID token describes them. */
    public record Identity(
            String issuer,
            String subject,
            @Nullable String email,
            boolean emailVerified,
            @Nullable String name) {}

    /** Does not use the link up, as mail scanners follow links too. */
    public Welcome preview(String secret) {
        Link link = open(secret);
        if (link.principalId() != null) {
            Optional<Account> account = table.findById(link.principalId());
            String name = principals.require(link.principalId()).name();
            return new Welcome(link, name, account.map(Account::email).orElse(""), account.isPresent());
        }
        String email = requireNonNull(link.email());
        Workspace workspace = workspaces.get(authorOf(link), requireNonNull(link.workspaceId()));
        return new Welcome(
                link, workspace.displayName(), email, table.findByEmail(email).isPresent());
    }

    /** Follows a link that needs nothing typed: a sign-in link, or an invitation of someone who is signed in. */
    @Transactional
    public PrincipalId accept(String secret, @Nullable Caller visitor) {
        Link link = use(open(secret));
        if (link.purpose() == Link.Purpose.SIGN_IN) {
            return accounts.admit(requireNonNull(link.principalId()), "link");
        }
        return join(
                link,
                Optional.ofNullable(visitor)
                        .flatMap(caller -> table.findById(caller.principalId()))
                        .orElseThrow(
                                () -> ErrorCode.UNAUTHENTICATED.exception("Sign in with the invited account first.")));
    }

    /** An invitation fixes the address, so {@code email} counts only for a setup link. */
    @Transactional
    public PrincipalId choosePassword(String secret, String name, String email, String password) {
        provider.requirePasswords();
        Link link = open(secret);
        String hash = Passwords.hash(password);
        String address = Account.parseEmail(requireNonNullElse(link.email(), email));
        PrincipalId person = holderOf(use(link), name);
        boolean verified = link.purpose() == Link.Purpose.INVITATION
                ? authorOf(link).operator()
                : table.findById(person)
                        .filter(old -> old.emailVerified() && old.email().equals(address))
                        .isPresent();
        Account account = store(new Account(person, address, verified, hash, null, null));
        return accounts.admit(link.purpose() == Link.Purpose.INVITATION ? join(link, account) : person, "link");
    }

    /** An account is tied to the provider's subject, and never matched by address: addresses change hands. */
    @Transactional
    public PrincipalId comeFromProvider(Identity identity, @Nullable String secret) {
        Optional<Account> known = table.findByProviderIssuerAndProviderSubject(identity.issuer(), identity.subject());
        if (secret == null) {
            return accounts.admit(known.orElseGet(() -> signUp(identity)).principalId(), "provider");
        }
        Link link = use(open(secret));
        if (link.purpose() == Link.Purpose.INVITATION) {
            Account account = known.orElseGet(() -> tie(holderOf(link, nameOf(identity)), identity));
            return accounts.admit(join(link, account), "provider");
        }
        if (known.filter(account -> !account.principalId().equals(link.principalId()))
                .isPresent()) {
            throw ErrorCode.ALREADY_EXISTS.exception("Your identity at the provider belongs to another account here.");
        }
        return accounts.admit(tie(holderOf(link, nameOf(identity)), identity).principalId(), "provider");
    }

    private Account signUp(Identity identity) {
        String email = emailOf(identity);
        if (!identity.emailVerified() || !provider.domains().contains(email.substring(email.indexOf('@') + 1))) {
            throw ErrorCode.FORBIDDEN.exception(
                    email + " has no account here. Follow your invitation's link, or ask an admin for one.");
        }
        return tie(principals.signUp(nameOf(identity)).id(), identity);
    }

    private Account tie(PrincipalId person, Identity identity) {
        return store(new Account(
                person, emailOf(identity), identity.emailVerified(), null, identity.issuer(), identity.subject()));
    }

    /** Whoever was signed in under the old means is signed out. */
    private Account store(Account account) {
        table.deleteById(account.principalId());
        if (table.findByEmail(account.email()).isPresent()) {
            throw ErrorCode.ALREADY_EXISTS.exception("An account has the address " + account.email()
                    + " already. Sign in with it, or ask an operator for its setup link.");
        }
        table.endSessions(account.principalId());
        audit.record(null, account.principalId(), "account.set_up", account.principalId(), Map.of());
        return table.insert(account);
    }

    /**
     * An operator's link takes an account away from whoever had it, and so also ends the tokens that they made. A link of
     * one's own leaves them, as {@code sepia bootstrap} prints a token beside it.
     */
    private PrincipalId holderOf(Link link, String name) {
        PrincipalId holder = link.principalId();
        if (holder == null) {
            PrincipalId invited = principals.signUp(name).id();
            lineage.setUpThrough(link.id(), invited);
            return invited;
        }
        lineage.setUpThrough(link.id(), holder);
        if (!holder.equals(link.createdBy()) && table.findById(holder).isPresent()) {
            table.endTokens(holder);
            audit.record(null, link.createdBy(), "account.tokens_ended", holder, Map.of());
        }
        return principals.rename(holder, name).id();
    }

    /** The member is added in the author's name, so an invitation gives no more than its author still can. */
    private PrincipalId join(Link link, Account account) {
        if (!account.email().equals(link.email())) {
            throw ErrorCode.FORBIDDEN.exception(
                    link.email() == null
                            ? "This link is not an invitation."
                            : "This invitation is for %s, and you are %s.".formatted(link.email(), account.email()));
        }
        members.add(
                authorOf(link), requireNonNull(link.workspaceId()), account.principalId(), requireNonNull(link.role()));
        return account.principalId();
    }

    private Link open(String secret) {
        Link link = links.findOpen(Secrets.hash(secret.strip())).orElseThrow(Arrivals::closed);
        Caller author = authorOf(link);
        boolean stillEntitled = link.purpose() == Link.Purpose.INVITATION
                ? author.may(Action.managing(requireNonNull(link.role())), requireNonNull(link.workspaceId()))
                : author.operator();
        if (!stillEntitled) {
            throw closed();
        }
        return link;
    }

    private Link use(Link link) {
        if (!links.close(link.id())) {
            throw closed();
        }
        return link;
    }

    private Caller authorOf(Link link) {
        return callers.ofPrincipal(
                        link.createdBy(), Credential.Kind.LEDGER, link.id().value())
                .orElseThrow(Arrivals::closed);
    }

    private static String emailOf(Identity identity) {
        if (identity.email() == null) {
            throw ErrorCode.FORBIDDEN.exception(
                    "The provider gave no email address. An operator must allow Sepia the scope email there.");
        }
        return Account.parseEmail(identity.email());
    }

    private static String nameOf(Identity identity) {
        return identity.name() == null || identity.name().isBlank() ? emailOf(identity) : identity.name();
    }

    private static SepiaException closed() {
        return ErrorCode.NOT_FOUND.exception("This link has been used, withdrawn, or has expired. Ask for a new one.");
    }
}
