package dev.sepia.core.resource;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.form.FormId;
import dev.sepia.core.storage.Writes;
import java.util.List;
import java.util.Optional;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface ResourceRepository extends Repository<Resource, ResourceId>, Writes<Resource> {
    @Query("select * from resource where id = :id and workspace_id = :workspace")
    Optional<Resource> find(WorkspaceId workspace, ResourceId id);

    @Query("select * from resource where workspace_id = :workspace and kind = :kind and name = :name and not deleted")
    Optional<Resource> named(WorkspaceId workspace, String kind, String name);

    @Query(
            "select * from resource where workspace_id = :workspace and not deleted and id > :after order by id limit :rows")
    List<Resource> list(WorkspaceId workspace, String after, int rows);

    @Query("select * from resource where form_id = :form and not deleted order by workspace_id, id")
    List<Resource> of(FormId form);
}
