package dev.sepia.core.plan;

import dev.sepia.core.run.RunId;
import dev.sepia.core.storage.Writes;
import java.util.Optional;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface SavedPlanRepository extends Repository<SavedPlan, RunId>, Writes<SavedPlan> {
    @Query("select * from saved_plan where id = :id")
    Optional<SavedPlan> find(RunId id);
}
