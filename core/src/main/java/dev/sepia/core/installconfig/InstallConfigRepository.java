package dev.sepia.core.installconfig;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.capsule.InstallConfigId;
import dev.sepia.core.storage.Writes;
import java.util.List;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface InstallConfigRepository extends Repository<InstallConfig, InstallConfigId>, Writes<InstallConfig> {
    @Query("select * from install_config where id = :id")
    InstallConfig get(InstallConfigId id);

    @Query("select * from install_config where workspace_id = :workspace and id > :after order by id limit :rows")
    List<InstallConfig> list(WorkspaceId workspace, String after, int rows);
}
