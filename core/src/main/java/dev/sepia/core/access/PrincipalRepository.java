package dev.sepia.core.access;

import dev.sepia.core.storage.Writes;
import java.util.List;
import java.util.Optional;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface PrincipalRepository extends Repository<Principal, PrincipalId>, Writes<Principal> {
    Optional<Principal> findById(PrincipalId id);

    @Query("select * from principal where operator and not disabled order by id limit 1")
    Optional<Principal> findFirstOperator();

    @Query("select * from principal where id = :id for no key update")
    Principal lock(PrincipalId id);

    @Query("select * from principal where id > :after order by id limit :rows")
    List<Principal> list(String after, int rows);
}
