package dev.sepia.core.run;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.storage.Writes;
import java.util.List;
import java.util.Optional;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface RunRepository extends Repository<Run, RunId>, Writes<Run> {
    @Query("select * from run where id = :id")
    Optional<Run> find(RunId id);

    @Query("select * from run where plan_run_id = :plan order by id = plan_run_id limit 1")
    Optional<Run> latestOf(RunId plan);

    @Query("select run.* from run join lease using (id) where capsule_id = :capsule order by id desc limit 1")
    Optional<Run> lastStartedApply(CapsuleId capsule);

    @Query(
            "select * from run where capsule_id = :capsule and type = 'APPLY' and status = 'SUCCEEDED' order by id desc limit 1")
    Optional<Run> lastSuccessfulApply(CapsuleId capsule);

    @Query("select * from run where workspace_id = :workspace and id < :before order by id desc limit :rows")
    List<Run> list(WorkspaceId workspace, String before, int rows);

    @Query("select * from run where capsule_id = :capsule and id < :before order by id desc limit :rows")
    List<Run> listOfCapsule(CapsuleId capsule, String before, int rows);

    @Query(
            "select * from run where workspace_id = :workspace and status = :status and id < :before order by id desc limit :rows")
    List<Run> listByStatus(WorkspaceId workspace, RunStatus status, String before, int rows);

    @Query(
            "select * from run where capsule_id = :capsule and status = :status and id < :before order by id desc limit :rows")
    List<Run> listOfCapsuleByStatus(CapsuleId capsule, RunStatus status, String before, int rows);
}
