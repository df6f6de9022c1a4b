package dev.sepia.core.form;

import dev.sepia.core.storage.Writes;
import java.util.List;
import java.util.Optional;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface FormRepository extends Repository<Form, FormId>, Writes<Form> {
    @Query("select * from form where id = :id")
    Optional<Form> find(FormId id);

    @Query("select * from form where kind = :kind and definition_version = :version and revoked_at is null for share")
    Optional<Form> holdInForce(String kind, String version);

    @Query("select exists (select from form where kind = :kind and revoked_at is null)")
    boolean hasKind(String kind);

    @Query("select * from form where id > :after order by id limit :rows")
    List<Form> list(String after, int rows);
}
