package dev.sepia.core.account;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.storage.Writes;
import java.util.Optional;
import org.springframework.data.jdbc.repository.query.Modifying;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface AccountRepository extends Repository<Account, PrincipalId>, Writes<Account> {
    Optional<Account> findById(PrincipalId id);

    Optional<Account> findByEmail(String email);

    Optional<Account> findByProviderIssuerAndProviderSubject(String issuer, String subject);

    void deleteById(PrincipalId id);

    @Modifying
    @Query("delete from spring_session where principal_name = :id")
    void endSessions(PrincipalId id);

    @Modifying
    @Query("""
            with disconnected as (delete from oauth_grant where principal_id = :id)
            update personal_token set revoked_at = now() where principal_id = :id and revoked_at is null""")
    void endTokens(PrincipalId id);
}
