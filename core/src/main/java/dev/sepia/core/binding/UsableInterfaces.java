package dev.sepia.core.binding;

import static java.util.Objects.requireNonNull;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.Role;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.interfaces.AuthorisedInterface;
import dev.sepia.core.interfaces.AuthorisedInterfaces;
import dev.sepia.core.interfaces.BindingId;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.interfaces.InterfaceFilter;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.interfaces.InterfaceStore;
import dev.sepia.core.json.Fields;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import dev.sepia.core.usepolicy.UsePolicies;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** The runtime view: what a caller may use at this moment, whatever an Interface's visibility. */
@Service
public class UsableInterfaces implements AuthorisedInterfaces {
    /**
     * With the Interface's policy, the one definition of "may use". A binding's revision is compared here, so nothing has to
     * be withdrawn in time. {@code offset 0} makes the planner start from the bindings, and not from all the Interfaces.
     */
    private static final String USABLE_AMONG = """
            select interface.*, binding.id as binding_id, binding.subject, binding.delivery_type
            from %s binding, lateral (select * from interface where id = binding.interface_id offset 0) interface
            where binding.phase = 'Ready' and interface.phase = 'Resolved'
              and binding.observed_revision = interface.resolved_revision
              and binding.permissions @> to_jsonb(cast(:permission as text))
            """;

    static final String USABLE = USABLE_AMONG.formatted("interface_binding");

    private final JdbcClient jdbc;
    private final BindingRepository bindings;
    private final UsePolicies policies;
    private final AccessMemo<Question<?>, Use> pages;

    UsableInterfaces(JdbcClient jdbc, BindingRepository bindings, UsePolicies policies) {
        this.jdbc = jdbc;
        this.bindings = bindings;
        this.policies = policies;
        this.pages = new AccessMemo<>(jdbc, Use::storedBytes);
    }

    private record Question<F>(
            WorkspaceId workspace, List<String> subjects, F filter, String permission, String after, int rows) {
        Question<F> following(Use last) {
            return new Question<>(
                    workspace, subjects, filter, permission, last.target().id().value(), rows);
        }
    }

    private record Use(Interface target, BindingId binding, String subject, String deliveryType, int storedBytes) {
        static Use read(ResultSet row) throws SQLException {
            return new Use(
                    InterfaceStore.read(row),
                    new BindingId(row.getString("binding_id")),
                    row.getString("subject"),
                    row.getString("delivery_type"),
                    row.getBytes("declaration").length + row.getBytes("status").length);
        }

        AuthorisedInterface authorised() {
            return new AuthorisedInterface(
                    target.id(),
                    target.workspaceId(),
                    target.name(),
                    target.owner(),
                    target.spec().version(),
                    target.spec().document(),
                    requireNonNull(target.status().resolvedInputs()),
                    requireNonNull(target.status().provenance()),
                    target.revision(),
                    binding,
                    deliveryType,
                    target.spec().access().policyRef() != null);
        }
    }

    @Override
    public List<AuthorisedInterface> list(Caller caller, WorkspaceId workspace, String type, String permission) {
        var filter = InterfaceFilter.ofType(workspace, type);
        return uses(caller, filter, permission, "", Integer.MAX_VALUE).stream()
                .map(Use::authorised)
                .toList();
    }

    @Override
    public Optional<AuthorisedInterface> find(Caller caller, InterfaceId id, String type, String permission) {
        return uses(caller, id, permission).stream()
                .filter(use -> use.target().spec().type().equals(type))
                .findFirst()
                .map(Use::authorised);
    }

    public Page<Interface> list(Caller caller, InterfaceFilter filter, String permission, PageRequest page) {
        List<Use> uses = uses(caller, filter, permission, page.after(), page.rows());
        return page.of(uses.stream().map(Use::target).toList(), Interface::id);
    }

    public Page<AuthorisedInterface> apps(Caller caller, AppFilter filter, PageRequest page) {
        var question = new Question<>(
                filter.workspace(),
                subjectsOf(caller, filter.workspace()),
                filter,
                filter.profile().permission(),
                page.after(),
                page.rows());
        List<Use> uses = admitted(caller, question, this::shelved);
        return page.of(uses.stream().map(Use::authorised).toList(), AuthorisedInterface::id);
    }

    public Interface get(Caller caller, InterfaceId id, String permission) {
        return uses(caller, id, permission).stream()
                .findFirst()
                .map(Use::target)
                .orElseThrow(InterfaceStore::notFound);
    }

    boolean admits(Caller caller, InterfaceId id, String permission) {
        return !uses(caller, id, permission).isEmpty();
    }

    /** The bindings through which the caller may use the Interface, each shown as the caller's own. */
    public List<Binding> bindings(Caller caller, InterfaceId id, String permission) {
        List<Use> uses = uses(caller, id, permission);
        if (uses.isEmpty()) {
            throw InterfaceStore.notFound();
        }
        return uses.stream()
                .flatMap(use ->
                        bindings.find(id, use.binding()).filter(binding -> binding.isReadyFor(use.target())).stream())
                .map(binding -> binding.shownTo(caller.subject()))
                .toList();
    }

    public Binding binding(Caller caller, InterfaceId target, BindingId id, String permission) {
        return bindings(caller, target, permission).stream()
                .filter(binding -> binding.id().equals(id))
                .findFirst()
                .orElseThrow(Bindings::notFound);
    }

    private List<Use> uses(Caller caller, InterfaceFilter filter, String permission, String after, int rows) {
        return admitted(
                caller,
                new Question<>(
                        filter.workspace(), subjectsOf(caller, filter.workspace()), filter, permission, after, rows),
                this::bound);
    }

    /** Reads on past what a policy refuses, so that a page is short only at the end of the list. */
    private <F> List<Use> admitted(Caller caller, Question<F> first, Function<Question<F>, List<Use>> query) {
        caller.require(Action.READ, first.workspace());
        UsePolicies.Gate gate = policies.gateFor(caller, first.permission());
        var admitted = new ArrayList<Use>();
        Question<F> next = first;
        while (true) {
            Question<F> question = next;
            List<Use> bound = pages.get(question.workspace(), question, () -> query.apply(question));
            bound.stream().filter(use -> gate.admits(use.target())).forEach(admitted::add);
            if (bound.size() < first.rows() || admitted.size() >= first.rows()) {
                return admitted;
            }
            next = question.following(bound.getLast());
        }
    }

    /** Each of the caller's subjects reads one page from the index, so the cost does not grow with the Workspace. */
    private List<Use> bound(Question<InterfaceFilter> question) {
        InterfaceFilter filter = question.filter();
        String narrowed = (filter.type() == null ? "" : "and interface_type = :type")
                + (filter.ownerId() == null && filter.name() == null
                        ? ""
                        : " and interface_id = any (array (select id from interface where %s))"
                                .formatted(filter.sql()));
        // The planner expects few usable rows, and would sort them all. An unknown limit makes it walk the index.
        String inOrder = """
                (select * from interface_binding
                 where phase = 'Ready' and workspace_id = :workspace and subject = caller.subject
                   and sole_permission = held.permission %s and interface_id > :after
                 order by interface_id limit (select null::bigint))""".formatted(narrowed);
        String sql = """
                select distinct on (usable.id) usable.*
                from unnest(:subjects) with ordinality as caller (subject, rank),
                    (values (cast(:permission as text)), ('')) held (permission),
                    lateral (%s and %s order by binding.interface_id limit :rows) usable
                order by usable.id, caller.rank limit :rows""".formatted(USABLE_AMONG.formatted(inOrder), filter.sql());
        return jdbc.sql(sql)
                .params(filter.parameters())
                .param("subjects", question.subjects().toArray(String[]::new))
                .param("permission", Fields.permission("permission", question.permission()))
                .param("after", question.after())
                .param("rows", question.rows())
                .query((row, _) -> Use.read(row))
                .list();
    }

    private List<Use> shelved(Question<AppFilter> question) {
        return new AppSearch(jdbc, question.filter(), question.subjects(), question.after())
                .page(question.rows(), (row, _) -> Use.read(row));
    }

    /** The Workspace, and so the caller's role, is known only from the rows: all roles are read, and then narrowed. */
    private List<Use> uses(Caller caller, InterfaceId id, String permission) {

        List<Use> uses = jdbc.sql(USABLE + "and binding.interface_id = :id and binding.subject = any (:subjects)")
                .param("id", id.value())
                .param("subjects", candidatesOf(caller))
                .param("permission", Fields.permission("permission", permission))
                .query((row, _) -> Use.read(row))
                .list();
        List<String> subjects = uses.isEmpty()
                ? List.of()
                : subjectsOf(caller, uses.getFirst().target().workspaceId());
        UsePolicies.Gate gate = policies.gateFor(caller, permission);
        return subjects.stream()
                .flatMap(subject -> uses.stream().filter(use -> use.subject().equals(subject)))
                .filter(use -> gate.admits(use.target()))
                .toList();
    }

    /** Every subject that the caller could stand for, in any Workspace, the most specific first. */
    static String[] candidatesOf(Caller caller) {
        return keysOf(caller, Role.OWNER).toArray(String[]::new);
    }

    static List<String> subjectsOf(Caller caller, WorkspaceId workspace) {
        Role role = caller.roles().get(workspace);
        return role == null ? List.of() : keysOf(caller, role);
    }

    private static List<String> keysOf(Caller caller, Role role) {
        List<String> personal = caller.usesPersonalBindings() ? keysOf(caller.principalId(), role) : List.of();
        return Stream.concat(Stream.of(Subject.of(caller.subject()).key()), personal.stream())
                .distinct()
                .toList();
    }

    static List<String> keysOf(PrincipalId principal, Role role) {
        return Subject.standingFor(principal, role).stream().map(Subject::key).toList();
    }
}
