package dev.sepia.core.usepolicy;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.storage.Writes;
import java.util.List;
import java.util.Optional;
import org.springframework.data.jdbc.repository.query.Modifying;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface UsePolicyRepository extends Repository<UsePolicy, UsePolicyId>, Writes<UsePolicy> {
    @Query("select * from interface_policy where workspace_id = :workspace and name = :name")
    Optional<UsePolicy> find(WorkspaceId workspace, String name);

    @Query("select * from interface_policy where workspace_id = :workspace and id > :after order by id limit :rows")
    List<UsePolicy> list(WorkspaceId workspace, String after, int rows);

    @Modifying
    @Query("delete from interface_policy where id = :id")
    void delete(UsePolicyId id);
}
