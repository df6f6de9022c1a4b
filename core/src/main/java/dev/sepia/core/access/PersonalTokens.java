package dev.sepia.core.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.crypto.tink.subtle.Random;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.storage.Names;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Issues, revokes and checks personal tokens. */
@Service
public class PersonalTokens {
    private static final String PREFIX = "sepia_pat_";

    private final PersonalTokenRepository tokens;
    private final Principals principals;
    private final JdbcClient jdbc;
    private final Audit audit;

    PersonalTokens(PersonalTokenRepository tokens, Principals principals, JdbcClient jdbc, Audit audit) {
        this.tokens = tokens;
        this.principals = principals;
        this.jdbc = jdbc;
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
        String secret = PREFIX + HexFormat.of().formatHex(Random.randBytes(32));
        PersonalToken token = tokens.insert(new PersonalToken(
                PersonalTokenId.next(),
                principals.require(holder).id(),
                Names.label("name", name),
                hash(secret),
                scope,
                Instant.now(),
                expiresAt,
                null));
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
        return page.of(tokens.list(caller.principalId(), page.after(), page.rows()), PersonalToken::id);
    }

    @Transactional
    public PersonalToken revoke(Caller caller, PersonalTokenId id) {
        PersonalToken revoked = tokens.update(get(caller, id).revoke(Instant.now()));
        audit.record(null, caller.principalId(), "token.revoked", id, Map.of("principalId", revoked.principalId()));
        return revoked;
    }

    /** One query on every request and no cache, so a revoked token or a removed member is refused at once. */
    public Optional<Caller> authenticate(String secret) {
        return jdbc.sql("""
                select p.id, p.operator, t.scope, m.workspace_id, m.role
                from personal_token t
                join principal p on p.id = t.principal_id
                left join member m on m.principal_id = p.id
                where t.hash = ? and t.revoked_at is null and (t.expires_at is null or t.expires_at > now())""").param(hash(secret)).query(PersonalTokens::readCaller);
    }

    private static Optional<Caller> readCaller(ResultSet rows) throws SQLException {
        if (!rows.next()) {
            return Optional.empty();
        }
        var principal = new PrincipalId(rows.getString("id"));
        boolean operator = rows.getBoolean("operator");
        Scope scope = Scope.valueOf(rows.getString("scope"));
        var roles = new HashMap<WorkspaceId, Role>();
        do {
            String workspace = rows.getString("workspace_id");
            if (workspace != null) {
                roles.put(new WorkspaceId(workspace), Role.valueOf(rows.getString("role")));
            }
        } while (rows.next());
        return Optional.of(new Caller(principal, operator, scope, Map.copyOf(roles)));
    }

    private static void requireManagerOf(Caller caller, PrincipalId holder) {
        if (!holder.equals(caller.principalId())) {
            caller.requireOperator("manage another Principal's tokens");
        }
        caller.requireScope(Scope.ADMIN);
    }

    private static String hash(String secret) {
        return Hashing.sha256().hashString(secret, UTF_8).toString();
    }
}
