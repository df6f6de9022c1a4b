package dev.sepia.core.dependency;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.storage.Writes;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.springframework.data.jdbc.repository.query.Modifying;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface DependencyRepository extends Repository<Dependency, DependencyId>, Writes<Dependency> {
    @Query("select * from dependency where id = :id")
    Optional<Dependency> find(DependencyId id);

    @Query("select * from dependency where consumer_capsule_id = :consumer order by id")
    List<Dependency> ofConsumer(CapsuleId consumer);

    @Query("select * from dependency where consumer_capsule_id in (:consumers) order by id")
    List<Dependency> ofConsumers(Collection<String> consumers);

    @Query("""
        select capsule from dependency, unnest(array[producer_capsule_id, consumer_capsule_id]) capsule
        where workspace_id = :workspace and capsule > :after
        group by capsule order by capsule limit :rows""")
    List<String> linkedCapsules(WorkspaceId workspace, String after, int rows);

    @Query("select * from dependency where workspace_id = :workspace")
    List<Dependency> ofWorkspace(WorkspaceId workspace);

    @Query("""
            select * from dependency
            where (producer_capsule_id = :capsule or consumer_capsule_id = :capsule) and id > :after
            order by id limit :rows""")
    List<Dependency> around(CapsuleId capsule, String after, int rows);

    @Query("""
            select distinct consumer_capsule_id from dependency
            where producer_capsule_id = :capsule or consumer_capsule_id = :capsule""")
    List<String> consumersAround(CapsuleId capsule);

    @Query("""
            select name from capsule
            where id in (select consumer_capsule_id from dependency where producer_capsule_id = :producer)
            order by name limit :rows""")
    List<String> consumerNames(CapsuleId producer, int rows);

    /** Holds the Workspace's graph still until the transaction ends. Take it after the Capsule's row. */
    @Query("select true from pg_advisory_xact_lock(hashtextextended('dependencies/' || :workspace, 0))")
    @CanIgnoreReturnValue
    boolean lockGraph(WorkspaceId workspace);

    @Modifying
    @Query("delete from dependency where id = :id")
    void remove(DependencyId id);

    @Modifying
    @Query("delete from dependency where consumer_capsule_id = :consumer")
    void removeOfConsumer(CapsuleId consumer);
}
