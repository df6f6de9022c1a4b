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
}
