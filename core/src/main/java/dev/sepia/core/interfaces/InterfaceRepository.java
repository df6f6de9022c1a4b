package dev.sepia.core.interfaces;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.storage.Writes;
import java.util.List;
import java.util.Optional;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface InterfaceRepository extends Repository<Interface, InterfaceId>, Writes<Interface> {
    @Query("select * from interface where id = :id")
    Optional<Interface> find(InterfaceId id);

    @Query("""
            select interface.* from interface_backer join interface on id = interface_id
            where backer_id = :backer and workspace_id = :workspace order by id""")
    List<Interface> ownedOrFedBy(WorkspaceId workspace, String backer);

    /** The retired ones that matter are those that a person retired, because a blueprint must not bring them back. */
    @Query("""
            select * from interface
            where owner_id = :capsule and (phase <> 'Retired' or retired_by is not null) order by id""")
    List<Interface> ownedBy(CapsuleId capsule);

    @Query("select exists (select from interface where owner_id = :owner and name = :name and phase <> 'Retired')")
    boolean isNameTaken(String owner, String name);

    @Query("""
            select exists (select from run
                           where capsule_id = :capsule and status in ('QUEUED', 'RUNNING')
                             and type in ('PLAN', 'DESTROY_PLAN', 'DRIFT_CHECK'))""")
    boolean isBeingPlanned(CapsuleId capsule);
}
