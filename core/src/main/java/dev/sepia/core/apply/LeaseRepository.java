package dev.sepia.core.apply;

import dev.sepia.core.run.RunId;
import dev.sepia.core.storage.Writes;
import java.util.Optional;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface LeaseRepository extends Repository<Lease, RunId>, Writes<Lease> {
    @Query("select * from lease where id = :id")
    Optional<Lease> find(RunId id);
}
