package dev.sepia.core.oauth;

import dev.sepia.core.storage.Writes;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.data.jdbc.repository.query.Modifying;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface ClientRepository extends Repository<Client, ClientId>, Writes<Client> {
    Optional<Client> findById(ClientId id);

    void deleteById(ClientId id);

    @Query("select * from oauth_client where kind in ('REGISTERED', 'CAPSULE') and id > :after order by id limit :rows")
    List<Client> listVouchedFor(String after, int rows);

    /** An operator's trust was in the app at its old address, so a new address ends it. */
    @Query("""
            insert into oauth_client as old
                (id, kind, name, redirect_uris, scopes, workspace_id, capsule_id, first_party, used, created_at)
            values (:id, :kind, :name, :redirectUris, :scopes, :workspace, :capsule, false, false, now())
            on conflict (id) do update
            set name = excluded.name, redirect_uris = excluded.redirect_uris, scopes = excluded.scopes,
                first_party = old.first_party and old.redirect_uris = excluded.redirect_uris
            returning *""")
    Client put(
            ClientId id,
            Client.Kind kind,
            String name,
            String[] redirectUris,
            String[] scopes,
            @Nullable String workspace,
            @Nullable String capsule);

    @Modifying
    @Query("update oauth_client set first_party = :firstParty where id = :id")
    void setFirstParty(ClientId id, boolean firstParty);

    @Modifying
    @Query("update oauth_client set used = true where id = :id and not used")
    void markUsed(ClientId id);

    @Modifying
    @Query(
            "delete from oauth_client where kind = 'SELF_DESCRIBED' and not used and created_at < now() - interval '7 days'")
    void deleteUnused();
}
