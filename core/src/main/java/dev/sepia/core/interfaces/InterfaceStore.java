package dev.sepia.core.interfaces;

import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.declaration.Declaration;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.json.Json;
import dev.sepia.core.storage.Identifier;
import dev.sepia.core.storage.NamedLocks;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/**
 * Reads and stores Interfaces, and audits each new generation and revision.
 *
 * <p>Whoever changes an Interface or a binding holds its Workspace's {@link #lock}, taken after any Capsule's lock and
 * before reading anything that the change depends on. So of two transactions that race, such as the applies of two
 * Capsules that feed one Interface, the second always sees what the first committed.
 */
@Component
public class InterfaceStore {
    private final InterfaceRepository interfaces;
    private final JdbcClient jdbc;
    private final Audit audit;
    private final ApplicationEventPublisher events;

    InterfaceStore(InterfaceRepository interfaces, JdbcClient jdbc, Audit audit, ApplicationEventPublisher events) {
        this.interfaces = interfaces;
        this.jdbc = jdbc;
        this.audit = audit;
        this.events = events;
    }

    /** Reads a row of the table {@code interface}. Lists use this, because it is cheaper than the repository's mapping. */
    public static Interface read(ResultSet row) throws SQLException {
        String blueprint = row.getString("blueprint");
        String descriptor = row.getString("descriptor");
        String retiredBy = row.getString("retired_by");
        return new Interface(
                new InterfaceId(row.getString("id")),
                new WorkspaceId(row.getString("workspace_id")),
                new Owner(Owner.Kind.valueOf(row.getString("owner_kind")), row.getString("owner_id")),
                Json.MAPPER.readValue(row.getBytes("declaration"), Declaration.class),
                row.getLong("generation"),
                Json.MAPPER.readValue(row.getBytes("status"), InterfaceStatus.class),
                blueprint == null ? null : Json.MAPPER.readValue(blueprint, BlueprintLink.class),
                descriptor == null ? null : Json.MAPPER.readValue(descriptor, DescriptorLink.class),
                retiredBy == null ? null : new PrincipalId(retiredBy),
                row.getObject("created_at", OffsetDateTime.class).toInstant(),
                row.getObject("updated_at", OffsetDateTime.class).toInstant());
    }

    public static SepiaException notFound() {
        return ErrorCode.NOT_FOUND.exception("There is no such Interface, or it is not yours to see.");
    }

    public Interface getVisible(Caller caller, InterfaceId id) {
        caller.requireControlView();
        return visibleTo(caller, id);
    }

    private Interface visibleTo(Caller caller, InterfaceId id) {
        return interfaces.find(id).filter(found -> found.isVisibleTo(caller)).orElseThrow(InterfaceStore::notFound);
    }

    public Optional<Interface> find(InterfaceId id) {
        return interfaces.find(id);
    }

    @Transactional(propagation = Propagation.MANDATORY)
    public void lock(WorkspaceId workspace) {
        NamedLocks.take(jdbc, "interfaces/" + workspace);
    }

    /** Authorises before it locks, so that a stranger cannot hold the lock. */
    @Transactional(propagation = Propagation.MANDATORY)
    public Interface lockToAdminister(Caller caller, InterfaceId id) {
        WorkspaceId workspace = visibleTo(caller, id).workspaceId();
        caller.requireToChangeInterfaces(workspace);
        lock(workspace);
        return interfaces.find(id).orElseThrow();
    }

    /** Those of a Capsule or a Resource that are not retired. */
    @Transactional(propagation = Propagation.MANDATORY)
    public List<Interface> lockOwnedOrFedBy(WorkspaceId workspace, Identifier backer) {
        lock(workspace);
        return interfaces.ownedOrFedBy(workspace, backer.value());
    }

    /** Those that are not retired, and those that a person retired. */
    @Transactional(propagation = Propagation.MANDATORY)
    public List<Interface> lockOwnedBy(Capsule capsule) {
        lock(capsule.workspaceId());
        return interfaces.ownedBy(capsule.id());
    }

    @CanIgnoreReturnValue
    public Interface insert(Interface created, Author author) {
        interfaces.insert(created);
        link(created);
        record(created, author, "interface.created");
        recordRevision(0, created, author);
        return created;
    }

    @CanIgnoreReturnValue
    public Interface save(Interface before, Interface after, Author author) {
        if (after.equals(before)) {
            return before;
        }
        interfaces.update(after);
        if (after.generation() != before.generation()) {
            link(after);
            record(after, author, after.isRetired() ? "interface.retired" : "interface.updated");
        }
        recordRevision(before.revision(), after, author);
        return after;
    }

    Page<Interface> list(InterfaceFilter filter, boolean includePrivate, PageRequest page) {
        List<Interface> rows = jdbc.sql("select * from interface where " + filter.sql()
                        + (includePrivate ? "" : " and visibility <> 'private'")
                        + " and id > :after order by id limit :rows")
                .params(filter.parameters())
                .param("after", page.after())
                .param("rows", page.rows())
                .query((row, _) -> read(row))
                .list();
        return page.of(rows, Interface::id);
    }

    public void requireFreeName(Owner owner, String name) {
        if (interfaces.isNameTaken(owner.id(), name)) {
            throw ErrorCode.ALREADY_EXISTS.exception(
                    "This owner already has an Interface named " + name + ". Choose another name, or retire that one.");
        }
    }

    void record(Interface target, Author author, String action) {
        author.record(
                audit,
                target.workspaceId(),
                action,
                target.id(),
                Map.of("name", target.name(), "generation", target.generation()));
    }

    /** This event leads from a revision, which a tool call names, to its Outputs and Runs. */
    private void recordRevision(long before, Interface after, Author author) {
        if (after.revision() != before && !after.isRetired()) {
            InterfaceStatus status = after.status();
            Map<String, ?> details = Map.of(
                    "revision", after.revision(),
                    "phase", status.phase(),
                    "provenance", requireNonNullElse(status.provenance(), Map.of()));
            author.record(audit, after.workspaceId(), "interface.revised", after.id(), details);
        }
    }

    private void link(Interface linked) {
        String[] backers = linked.backers().stream()
                .filter(_ -> !linked.isRetired())
                .map(Owner::id)
                .toArray(String[]::new);
        jdbc.sql("""
                        with unlinked as (delete from interface_backer where interface_id = :id and backer_id <> all (:backers))
                        insert into interface_backer select :id, unnest(:backers) on conflict do nothing""").param("id", linked.id().value()).param("backers", backers).update();
        events.publishEvent(new Declared(linked));
    }
}
