package dev.sepia.core.access;

import dev.sepia.core.storage.Writes;
import java.util.Optional;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface PrincipalRepository extends Repository<Principal, PrincipalId>, Writes<Principal> {
    Optional<Principal> findById(PrincipalId id);

    @Query("select * from principal where operator order by id limit 1")
    Optional<Principal> findFirstOperator();
}
