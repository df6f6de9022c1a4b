package dev.sepia.core.access;

import dev.sepia.core.storage.Writes;
import java.util.List;
import java.util.Optional;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface WorkspaceRepository extends Repository<Workspace, WorkspaceId>, Writes<Workspace> {
    Optional<Workspace> findById(WorkspaceId id);

    Optional<Workspace> findByHandle(String handle);

    @Query("select * from workspace where id = :id for no key update")
    Workspace lock(WorkspaceId id);

    @Query("select * from workspace where id = any (:ids) and id > :after order by id limit :rows")
    List<Workspace> list(String[] ids, String after, int rows);
}
