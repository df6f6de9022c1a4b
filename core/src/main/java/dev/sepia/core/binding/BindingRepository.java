package dev.sepia.core.binding;

import dev.sepia.core.interfaces.BindingId;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.storage.Writes;
import java.util.List;
import java.util.Optional;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface BindingRepository extends Repository<Binding, BindingId>, Writes<Binding> {
    @Query("select * from interface_binding where id = :id and interface_id = :target")
    Optional<Binding> find(InterfaceId target, BindingId id);

    @Query("select * from interface_binding where interface_id = :target and id > :after order by id limit :rows")
    List<Binding> list(InterfaceId target, String after, int rows);

    @Query("select * from interface_binding where interface_id = :target and phase <> 'Revoked' order by id")
    List<Binding> standing(InterfaceId target);

    @Query(
            "select * from interface_binding where interface_id = :target and subject in (:subjects) and phase <> 'Revoked'")
    List<Binding> standingFor(InterfaceId target, List<String> subjects);

    @Query("select * from interface_binding where interface_id = :target and subject in (:subjects) order by id desc")
    List<Binding> historyOf(InterfaceId target, List<String> subjects);

    @Query("""
            select * from interface_binding
            where interface_id = :target and (phase <> 'Revoked' or revoked_by is not null) order by id""")
    List<Binding> standingOrRevokedByHand(InterfaceId target);

    @Query("""
            select * from interface_binding
            where interface_id = :target and subject = :subject and (phase <> 'Revoked' or revoked_by is not null)""")
    List<Binding> standingOrRevokedByHandFor(InterfaceId target, String subject);

    @Query("select * from interface_binding where id = any (:ids) order by id")
    List<Binding> findAll(String[] ids);
}
