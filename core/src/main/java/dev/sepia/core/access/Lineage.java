package dev.sepia.core.access;

import dev.sepia.core.storage.Identifier;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Which credential each token, one-time link and sign-in came from. Whoever held that one may hold these too. */
@Component
public class Lineage {
    private final JdbcClient jdbc;

    Lineage(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** For a token or a link whose secret the caller is given. */
    public void handedTo(Caller caller, Identifier secret) {
        boolean byToken = switch (caller.credential().kind()) {
            case PERSONAL_TOKEN, DELEGATED_TOKEN, GATEWAY_TOKEN, INTERFACE_TOKEN -> true;
            case BROWSER_SESSION, LEDGER -> false;
        };
        record(secret.value(), caller.credential().id(), byToken);
        record(secret.value(), caller.principalId().value(), false);
    }

    /** For a person whose way to sign in was chosen by the holder of a link. */
    public void setUpThrough(Identifier link, PrincipalId person) {
        record(person.value(), link.value(), false);
    }

    /** Whether the caller presents that credential, or anything that came from it over any number of steps. */
    public boolean comesFrom(Caller caller, String credentialId) {
        return jdbc.sql("""
                with recursive ancestor (id) as (
                    values (cast(? as text)), (cast(? as text))
                    union select origin from lineage join ancestor using (id))
                select exists (select from ancestor where id = ?)""")
                .params(caller.credential().id(), caller.principalId().value(), credentialId)
                .query(Boolean.class)
                .single();
    }

    /** Whether one token leads to both through the tokens that it issued, so that its holder alone may hold both. */
    public boolean shareAToken(String credentialId, String otherId) {
        return jdbc.sql("""
                with recursive issuer (start, id) as (
                    values (1, cast(? as text)), (2, cast(? as text))
                    union select start, origin from lineage join issuer using (id) where by_token)
                select exists (select from issuer group by id having count(*) = 2)""").params(credentialId, otherId).query(Boolean.class).single();
    }

    private void record(String id, String origin, boolean byToken) {
        jdbc.sql("insert into lineage values (?, ?, ?)")
                .params(id, origin, byToken)
                .update();
    }
}
