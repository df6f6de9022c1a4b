package dev.sepia.core.access;

import dev.sepia.core.audit.Audit;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.storage.Names;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Issues and revokes personal tokens. */
@Service
public class PersonalTokens {
    static final String PREFIX = "sepia_pat_";

    private final PersonalTokenRepository tokens;
    private final Principals principals;
    private final Lineage lineage;
    private final Audit audit;

    PersonalTokens(PersonalTokenRepository tokens, Principals principals, Lineage lineage, Audit audit) {
        this.tokens = tokens;
        this.principals = principals;
        this.lineage = lineage;
        this.audit = audit;
    }

    /** The only time that the secret is seen. */
    public record Issued(PersonalToken token, String secret) {
        @Override
        public String toString() {
            return token.id().value();
        }
    }

    @Transactional
    public Issued issue(
            Caller caller, PrincipalId holder, @Nullable String name, Scope scope, @Nullable Instant expiresAt) {
        requireManagerOf(caller, holder);
        if (expiresAt != null && !expiresAt.isAfter(Instant.now())) {
            throw ErrorCode.INVALID_ARGUMENT.exception("expiresAt must be in the future.");
        }
        String secret = Secrets.next(PREFIX);
        PersonalToken token = tokens.insert(new PersonalToken(
                PersonalTokenId.next(),
                principals.require(holder).id(),
                Names.label("name", name),
                Secrets.hash(secret),
                scope,
                Instant.now(),
                expiresAt,
                null));
        lineage.handedTo(caller, token.id());
        audit.record(null, caller.principalId(), "token.issued", token.id(), Map.of("principalId", holder));
        return new Issued(token, secret);
    }

    public PersonalToken get(Caller caller, PersonalTokenId id) {
        PersonalToken token = tokens.findById(id)
                .filter(found -> caller.operator() || found.principalId().equals(caller.principalId()))
                .orElseThrow(() -> ErrorCode.NOT_FOUND.exception("You have no token " + id + "."));
        requireManagerOf(caller, token.principalId());
        return token;
    }

    public Page<PersonalToken> list(Caller caller, PageRequest page) {
        caller.requireUnbound();
        return page.of(tokens.list(caller.principalId(), page.after(), page.rows()), PersonalToken::id);
    }

    @Transactional
    public PersonalToken revoke(Caller caller, PersonalTokenId id) {
        PersonalToken revoked = tokens.update(get(caller, id).revoke(Instant.now()));
        audit.record(null, caller.principalId(), "token.revoked", id, Map.of("principalId", revoked.principalId()));
        return revoked;
    }

    private static void requireManagerOf(Caller caller, PrincipalId holder) {
        if (!holder.equals(caller.principalId())) {
            caller.requireOperator("manage another Principal's tokens");
        }
        caller.requireScope(Scope.ADMIN);
    }
}
