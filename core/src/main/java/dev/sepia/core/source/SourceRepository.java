package dev.sepia.core.source;

import dev.sepia.core.access.WorkspaceId;
import java.util.List;
import java.util.Optional;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface SourceRepository extends Repository<Source, SourceId> {
    Optional<Source> findById(SourceId id);

    @Query("""
            insert into source values (:id, :workspace, :url, now())
            on conflict (workspace_id, url) do update set url = excluded.url returning *""")
    Source findOrInsert(SourceId id, WorkspaceId workspace, GitUrl url);

    @Query("select * from source where workspace_id = :workspace and id > :after order by id limit :rows")
    List<Source> list(WorkspaceId workspace, String after, int rows);
}
