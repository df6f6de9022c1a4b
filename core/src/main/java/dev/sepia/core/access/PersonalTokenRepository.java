package dev.sepia.core.access;

import dev.sepia.core.storage.Writes;
import java.util.List;
import java.util.Optional;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface PersonalTokenRepository extends Repository<PersonalToken, PersonalTokenId>, Writes<PersonalToken> {
    Optional<PersonalToken> findById(PersonalTokenId id);

    @Query("select * from personal_token where principal_id = :principal and id > :after order by id limit :rows")
    List<PersonalToken> list(PrincipalId principal, String after, int rows);
}
