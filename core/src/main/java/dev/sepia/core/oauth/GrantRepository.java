package dev.sepia.core.oauth;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.storage.Writes;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.data.jdbc.repository.query.Modifying;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface GrantRepository extends Repository<Grant, GrantId>, Writes<Grant> {
    Optional<Grant> findById(GrantId id);

    List<Grant> findAllByPrincipalIdAndClientId(PrincipalId person, ClientId client);

    @Query("select * from oauth_grant where id = :id for no key update")
    Optional<Grant> lock(GrantId id);

    @Modifying
    @Query("delete from oauth_grant where id = :id")
    boolean delete(GrantId id);

    @Query("""
            select * from oauth_grant
            where principal_id = :person and approved_at is not null and expires_at > now() and id > :after
            order by id limit :rows""")
    List<Grant> list(PrincipalId person, String after, int rows);

    @Query("""
            select exists (select from oauth_grant
                where principal_id = :person and client_id = :client and approved_at is not null and expires_at > now()
                  and workspace_id is not distinct from cast(:workspace as text)
                  and resource is not distinct from cast(:resource as text)
                  and request ->> 'redirectUri' is not distinct from cast(:redirectUri as text)
                  and scopes @> cast(:scopes as text[]))""")
    boolean existsCovering(
            PrincipalId person,
            ClientId client,
            @Nullable String workspace,
            @Nullable String resource,
            @Nullable String redirectUri,
            String[] scopes);

    @Modifying
    @Query("update oauth_grant set expires_at = greatest(expires_at, :until) where id = :id")
    void extend(GrantId id, Instant until);

    @Modifying
    @Query("delete from oauth_grant where expires_at < now()")
    void deleteExpired();
}
