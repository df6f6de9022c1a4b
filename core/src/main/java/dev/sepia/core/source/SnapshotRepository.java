package dev.sepia.core.source;

import java.util.Collection;
import java.util.List;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface SnapshotRepository extends Repository<Snapshot, SnapshotId> {
    List<Snapshot> findByIdIn(Collection<SnapshotId> ids);

    @Query("""
            insert into snapshot values (:id, :source, :commit, :digest, now())
            on conflict (source_id, resolved_commit) do update set source_id = excluded.source_id returning *""")
    Snapshot findOrInsert(SnapshotId id, SourceId source, String commit, String digest);

    @Query("select * from snapshot where source_id = :source and id < :before order by id desc limit :rows")
    List<Snapshot> list(SourceId source, String before, int rows);
}
