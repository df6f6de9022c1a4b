package dev.sepia.core.state;

import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.storage.Writes;
import java.util.List;
import java.util.Optional;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface StateVersionRepository extends Repository<StateVersion, StateVersionId>, Writes<StateVersion> {
    @Query("select * from state_version where id = :id")
    Optional<StateVersion> find(StateVersionId id);

    @Query("select coalesce(max(generation), 0) from state_version where capsule_id = :capsule")
    long lastGeneration(CapsuleId capsule);

    @Query("select * from state_version where capsule_id = :capsule and id < :before order by id desc limit :rows")
    List<StateVersion> list(CapsuleId capsule, String before, int rows);
}
