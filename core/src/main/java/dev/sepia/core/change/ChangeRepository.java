package dev.sepia.core.change;

import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.run.RunId;
import dev.sepia.core.source.ModulePath;
import dev.sepia.core.source.SnapshotId;
import dev.sepia.core.storage.Writes;
import java.util.List;
import java.util.Optional;
import org.springframework.data.jdbc.repository.query.Modifying;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface ChangeRepository extends Repository<Change, RunId>, Writes<Change> {
    @Query("select * from change where id = :id")
    Change get(RunId id);

    @Query("select * from change where capsule_id = :capsule and superseded_by is null and type <> 'DRIFT_CHECK'")
    Optional<Change> latestOf(CapsuleId capsule);

    @Query("select * from change where open and id > :after order by id limit :rows")
    List<Change> listOpen(String after, int rows);

    /** Leaves out those whose Run waits for a person or is with a worker: a signal would tell them nothing. */
    @Query("""
            select * from change
            where open and id > :after and (
                select status in ('QUEUED', 'CANCELLED', 'EXPIRED')
                    or (status = 'SUCCEEDED' and type not in ('PLAN', 'DESTROY_PLAN') and failure is null)
                    or (status = 'FAILED' and change.superseded_by is not null)
                from run where plan_run_id = change.id order by id = plan_run_id limit 1)
            order by id limit :rows""")
    List<Change> listDue(String after, int rows);

    @Modifying
    @Query("update change set snapshot_id = :snapshot where id = :id")
    void pin(RunId id, SnapshotId snapshot);

    @Modifying
    @Query("update change set path = :path, path_chosen = true where id = :id")
    void pinPath(RunId id, ModulePath path);

    @Modifying
    @Query("update change set superseded_by = :newer where id = :id")
    void supersede(RunId id, RunId newer);

    @Modifying
    @Query("update change set open = :open where id = :id and open <> :open")
    void setOpen(RunId id, boolean open);
}
