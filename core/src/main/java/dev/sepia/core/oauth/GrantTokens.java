package dev.sepia.core.oauth;

import com.google.common.base.Splitter;
import dev.sepia.core.access.Scope;
import dev.sepia.core.access.Secrets;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** The secrets that stand for a grant, kept as hashes. All but an access token work once. */
@Service
public class GrantTokens {
    private final JdbcClient jdbc;
    private final GrantRepository table;
    private final Consents consents;

    GrantTokens(JdbcClient jdbc, GrantRepository table, Consents consents) {
        this.jdbc = jdbc;
        this.table = table;
        this.consents = consents;
    }

    public enum Kind {
        /** Ties the consent page's answer to its question. */
        CONSENT,
        CODE,
        ACCESS,
        REFRESH
    }

    public record Token(Kind kind, String secret, Set<String> scopes, Instant expiresAt) {
        @Override
        public String toString() {
            return kind + " token";
        }
    }

    public record Found(Token token, Grant grant) {}

    /** Finds a spent token too: whether it is being reused is for {@link #exchange} to say, once its client is known. */
    public Optional<Found> find(String secret) {
        record Row(String grantId, Kind kind, String scopes, Instant expiresAt) {}
        return jdbc.sql("""
                select token.grant_id, token.kind, array_to_string(token.scopes, ' ') as scopes, token.expires_at
                from oauth_token token
                join oauth_grant on oauth_grant.id = token.grant_id
                join principal on principal.id = oauth_grant.principal_id
                where token.hash = ? and token.expires_at > now() and not principal.disabled""")
                .param(Secrets.hash(secret))
                .query(Row.class)
                .optional()
                .flatMap(row -> {
                    var scopes = Set.copyOf(Splitter.on(' ').omitEmptyStrings().splitToList(row.scopes()));
                    var token = new Token(row.kind(), secret, scopes, row.expiresAt());
                    return table.findById(new GrantId(row.grantId())).map(grant -> new Found(token, grant));
                });
    }

    public Optional<Found> find(String secret, Kind kind) {
        return find(secret).filter(found -> found.token().kind() == kind);
    }

    @Transactional
    public void add(GrantId grant, Token token) {
        table.extend(grant, token.expiresAt());
        jdbc.sql(
                        "insert into oauth_token (hash, grant_id, kind, scopes, api_scope, expires_at) values (?, ?, ?, ?, ?, ?)")
                .params(
                        Secrets.hash(token.secret()),
                        grant.value(),
                        token.kind().name())
                .param(token.scopes().toArray(String[]::new))
                .param(Scopes.inApi(token.scopes()).map(Scope::name).orElse(null))
                .param(Timestamp.from(token.expiresAt()))
                .update();
    }

    /**
     * Spends a token and stores its successors. A token that was spent before has two holders, and there is no telling
     * which is the thief: the grant ends for both.
     *
     * @return false if the successors are void
     */
    @Transactional
    public boolean exchange(Found presented, List<Token> successors) {
        Optional<Grant> grant = table.lock(presented.grant().id());
        if (grant.isEmpty()) {
            return false;
        }
        int spent = jdbc.sql("update oauth_token set spent = true where hash = ? and not spent")
                .param(Secrets.hash(presented.token().secret()))
                .update();
        if (spent == 0) {
            consents.end(grant.get(), null, "token_reused");
            return false;
        }
        successors.forEach(token -> add(grant.get().id(), token));
        return true;
    }

    public void forgetExpired() {
        table.deleteExpired();
        jdbc.sql("delete from oauth_token where expires_at < now()").update();
    }
}
