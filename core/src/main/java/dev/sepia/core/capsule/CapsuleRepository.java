package dev.sepia.core.capsule;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.source.SourceId;
import dev.sepia.core.storage.Writes;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface CapsuleRepository extends Repository<Capsule, CapsuleId>, Writes<Capsule> {
    @Query("select * from capsule where id = :id")
    Optional<Capsule> find(CapsuleId id);

    @Query("select * from capsule where id = :id for no key update")
    Optional<Capsule> lock(CapsuleId id);

    @Query("select * from capsule where install_config_id = :config")
    Optional<Capsule> findByInstallConfig(InstallConfigId config);

    @Query("select * from capsule where source_id = :source and status = 'ACTIVE'")
    List<Capsule> activeOf(SourceId source);

    @Query("""
            select * from capsule
            where workspace_id = :workspace and name = :name and environment = :environment and status <> 'DESTROYED'
            for no key update""")
    Optional<Capsule> lockByName(WorkspaceId workspace, String name, String environment);

    @Query("""
            select * from capsule
            where workspace_id = :workspace and (:destroyed or status <> 'DESTROYED') and id > :after
            order by id limit :rows""")
    List<Capsule> list(WorkspaceId workspace, boolean destroyed, String after, int rows);

    @Query("""
            select * from capsule
            where workspace_id = :workspace and name = :name and (:destroyed or status <> 'DESTROYED') and id > :after
            order by id limit :rows""")
    List<Capsule> listNamed(WorkspaceId workspace, String name, boolean destroyed, String after, int rows);

    @Query("""
        select * from capsule
        where workspace_id = :workspace and source_id = :source and name = coalesce(:name, name)
          and (:destroyed or status <> 'DESTROYED') and id > :after
        order by id limit :rows""")
    List<Capsule> listFrom(
            WorkspaceId workspace, SourceId source, @Nullable String name, boolean destroyed, String after, int rows);

    @Query("select * from capsule where id in (:ids) order by id")
    List<Capsule> findAll(List<String> ids);
}
