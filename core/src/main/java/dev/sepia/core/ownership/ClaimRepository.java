package dev.sepia.core.ownership;

import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.storage.Writes;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.springframework.data.jdbc.repository.query.Modifying;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface ClaimRepository extends Repository<Claim, InterfaceId>, Writes<Claim> {
    @Query("select * from resource_claim where interface_id = :id")
    Optional<Claim> find(InterfaceId id);

    @Query("select * from resource_claim where owner_id = :owner order by interface_id")
    List<Claim> ownedBy(String owner);

    @Query("select * from resource_claim where resource = :resource and method <> 'CONTROL_MCP'")
    Optional<Claim> holderOf(ResourceUri resource);

    @Query("select * from resource_claim where due_at <= :by order by due_at limit 200")
    List<Claim> due(Instant by);

    @Query("""
            select * from resource_claim
            where (checked_at is null or method is not null and probe_id is null)
              and coalesce(checked_at, due_at) < now() - interval '10 seconds' limit 200""")
    List<Claim> stranded();

    @Modifying
    @Query("delete from resource_claim where interface_id = :id")
    void remove(InterfaceId id);
}
