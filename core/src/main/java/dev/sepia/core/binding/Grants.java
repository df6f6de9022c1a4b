package dev.sepia.core.binding;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.interfaces.BindingId;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.storage.Identifier;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** What a caller may have a token for. A token exchange is a hot path, so one statement both decides and audits it. */
@Service
public class Grants {
    /** A proof's end is compared here, so it holds even while no worker runs to withdraw the bindings. */
    private static final String GRANTED = """
            select usable.id, usable.workspace_id, usable.binding_id, usable.resolved_revision, claim.resource,
                   case usable.owner_kind when 'CAPSULE' then usable.owner_id end as capsule_id,
                   usable.declaration -> 'spec' -> 'access' ->> 'policyRef' is not null as has_policy
            from (%s and binding.interface_id = :id and binding.subject = any (:subjects)) usable
            join resource_claim claim on claim.interface_id = usable.id
            where usable.delivery_type = 'oauth2' and claim.proved_until > now()
              and usable.workspace_id || '/' || usable.subject = any (:held)
            order by array_position(:subjects, usable.subject::text)
            """.formatted(UsableInterfaces.USABLE);

    private static final String AUDITED = """
            with granted as (%s limit 1), audited as (
                insert into audit_event (id, workspace_id, actor_id, action, target_id, details, created_at)
                select :event, workspace_id, :actor, 'interface_token.issued', id, json_build_object(
                           'tokenId', :token, 'bindingId', binding_id, 'revision', resolved_revision,
                           'permission', :permission, 'resource', resource, 'credentialId', :credential),
                       clock_timestamp()
                from granted where :admitted or not has_policy)
            select * from granted""".formatted(GRANTED);

    private final JdbcClient jdbc;
    private final UsableInterfaces usable;

    Grants(JdbcClient jdbc, UsableInterfaces usable) {
        this.jdbc = jdbc;
        this.usable = usable;
    }

    private record Row(Grant grant, boolean hasPolicy) {}

    /** Records the issue of {@code token} if, and only if, it returns a grant. */
    public Optional<Grant> findAndAudit(Caller caller, InterfaceId id, String permission, Identifier token) {
        Optional<Row> row = audited(caller, id, permission, token, false);
        if (row.isPresent() && row.get().hasPolicy()) {
            row = usable.admits(caller, id, permission)
                    ? audited(caller, id, permission, token, true)
                    : Optional.empty();
        }
        return row.map(Row::grant);
    }

    /** Whether this very binding, revision and resource are still the caller's to use. */
    public boolean holds(Caller caller, Grant grant) {
        InterfaceId id = grant.interfaceId();
        return read(statement(GRANTED, caller, id, grant.permission()), grant.permission()).stream()
                .filter(row -> row.grant().equals(grant))
                .anyMatch(row -> !row.hasPolicy() || usable.admits(caller, id, grant.permission()));
    }

    private Optional<Row> audited(
            Caller caller, InterfaceId id, String permission, Identifier token, boolean admitted) {
        var statement = statement(AUDITED, caller, id, permission)
                .param("event", Identifier.next("evt"))
                .param("actor", caller.principalId().value())
                .param("token", token.value())
                .param("credential", caller.credential().id())
                .param("admitted", admitted);
        return read(statement, permission).stream().findFirst();
    }

    /** The Workspace is known only from the row, so the caller's subjects in each of its Workspaces go along. */
    private JdbcClient.StatementSpec statement(String sql, Caller caller, InterfaceId id, String permission) {
        String[] held = caller.roles().keySet().stream()
                .flatMap(workspace ->
                        UsableInterfaces.subjectsOf(caller, workspace).stream().map(key -> workspace + "/" + key))
                .toArray(String[]::new);
        return jdbc.sql(sql)
                .param("id", id.value())
                .param("permission", permission)
                .param("subjects", UsableInterfaces.candidatesOf(caller))
                .param("held", held);
    }

    private static List<Row> read(JdbcClient.StatementSpec statement, String permission) {
        return statement
                .query((row, _) -> new Row(grantOf(row, permission), row.getBoolean("has_policy")))
                .list();
    }

    private static Grant grantOf(ResultSet row, String permission) throws SQLException {
        String capsule = row.getString("capsule_id");
        return new Grant(
                new WorkspaceId(row.getString("workspace_id")),
                capsule == null ? null : new CapsuleId(capsule),
                new InterfaceId(row.getString("id")),
                new BindingId(row.getString("binding_id")),
                row.getLong("resolved_revision"),
                row.getString("resource"),
                permission);
    }
}
