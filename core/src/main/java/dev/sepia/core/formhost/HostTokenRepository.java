package dev.sepia.core.formhost;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.storage.Writes;
import java.util.List;
import java.util.Optional;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface HostTokenRepository extends Repository<HostToken, HostTokenId>, Writes<HostToken> {
    @Query("select * from form_host_token where id = :id and workspace_id = :workspace")
    Optional<HostToken> find(WorkspaceId workspace, HostTokenId id);

    @Query("select * from form_host_token where hash = :hash and revoked_at is null")
    Optional<HostToken> inForce(String hash);

    @Query("select * from form_host_token where workspace_id = :workspace and id > :after order by id limit :rows")
    List<HostToken> list(WorkspaceId workspace, String after, int rows);
}
