package dev.sepia.core.output;

import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.storage.Writes;
import java.util.Optional;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface OutputRepository extends Repository<Output, OutputId>, Writes<Output> {
    @Query("select * from output where capsule_id = :capsule order by state_generation desc limit 1")
    Optional<Output> latest(CapsuleId capsule);
}
