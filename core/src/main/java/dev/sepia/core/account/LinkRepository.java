package dev.sepia.core.account;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.storage.Writes;
import java.util.List;
import java.util.Optional;
import org.springframework.data.jdbc.repository.query.Modifying;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface LinkRepository extends Repository<Link, LinkId>, Writes<Link> {
    Optional<Link> findById(LinkId id);

    @Query("select * from one_time_link where hash = :hash and closed_at is null and expires_at > now()")
    Optional<Link> findOpen(String hash);

    @Query("""
            select * from one_time_link
            where workspace_id = :workspace and closed_at is null and expires_at > now() and id > :after
            order by id limit :rows""")
    List<Link> listOpen(WorkspaceId workspace, String after, int rows);

    /** False if someone else closed it first. */
    @Modifying
    @Query("update one_time_link set closed_at = now() where id = :id and closed_at is null")
    boolean close(LinkId id);

    @Modifying
    @Query(
            "update one_time_link set closed_at = now() where principal_id = :principal and purpose = :purpose and closed_at is null")
    void closeAll(PrincipalId principal, Link.Purpose purpose);

    @Modifying
    @Query("delete from one_time_link where expires_at < now()")
    void deleteExpired();
}
