package dev.sepia.core.credential;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.storage.Writes;
import java.util.List;
import java.util.Optional;
import org.springframework.data.jdbc.repository.query.Modifying;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface ProviderConnectionRepository
        extends Repository<ProviderConnection, ProviderConnectionId>, Writes<ProviderConnection> {
    @Query("select * from provider_connection where id = :id")
    Optional<ProviderConnection> find(ProviderConnectionId id);

    @Query("select * from provider_connection where id = :id for no key update")
    ProviderConnection lock(ProviderConnectionId id);

    @Query("""
            select * from provider_connection
            where workspace_id = :workspace and id > :after and (not :providersOnly or purpose ->> 'kind' = 'provider')
            order by id limit :rows""")
    List<ProviderConnection> list(WorkspaceId workspace, boolean providersOnly, String after, int rows);

    /** Lets one creation at a time compare itself with {@link #live}. */
    @Query("select id from workspace where id = :workspace for no key update")
    String lockWorkspace(WorkspaceId workspace);

    @Query("select * from provider_connection where workspace_id = :workspace and status <> 'REVOKED'")
    List<ProviderConnection> live(WorkspaceId workspace);

    @Query("""
            select * from provider_connection
            where workspace_id = :workspace and status <> 'REVOKED' and purpose ->> 'kind' <> 'provider' order by id""")
    List<ProviderConnection> forDownloads(WorkspaceId workspace);

    @Query("""
            select * from provider_connection
            where id in (select connection_id from provider_binding where capsule_id = :capsule) order by id""")
    List<ProviderConnection> boundTo(CapsuleId capsule);

    /** Until the transaction ends, their values stay those of the revisions that were read. */
    @Query("""
            select * from provider_connection
            where id in (select connection_id from provider_binding where capsule_id = :capsule) order by id for share""")
    List<ProviderConnection> holdBoundTo(CapsuleId capsule);

    @Modifying
    @Query("insert into provider_binding values (:capsule, :connection)")
    void bind(CapsuleId capsule, ProviderConnectionId connection);

    @Modifying
    @Query("delete from provider_binding where capsule_id = :capsule")
    void unbindAll(CapsuleId capsule);
}
