package dev.sepia.core.access;

import dev.sepia.core.access.Credential.CapsuleClient;
import dev.sepia.core.access.Credential.Kind;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Turns a credential into its {@link Caller}. One query each time and no cache, so a revocation holds at once. */
@Service
public class Callers {
    private final JdbcClient jdbc;

    Callers(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public Optional<Caller> ofPersonalToken(String secret) {
        return read(Kind.PERSONAL_TOKEN, """
                select id, principal_id, scope, null, null, false from personal_token
                where hash = :hash and revoked_at is null and (expires_at is null or expires_at > now())
                """, Map.of("hash", Secrets.hash(secret)));
    }

    /**
     * Whom a verified Interface token stands for now. Empty once that person has left the Workspace.
     *
     * @param subject a Principal's id, or a pairwise subject
     * @param scope of the credential that was exchanged, so that the exchange adds no power
     * @param credentialId of the credential that was exchanged
     */
    public Optional<Caller> ofInterfaceToken(
            PrincipalId subject, WorkspaceId workspace, Scope scope, String credentialId) {
        return read(
                        Kind.INTERFACE_TOKEN,
                        """
                        select :id, coalesce(pairwise.principal_id, :subject), :scope, :workspace, pairwise.subject, client.first_party
                        from (values (1)) one
                        left join pairwise_subject pairwise on pairwise.subject = :subject
                        left join oauth_client client on client.id = pairwise.client_id
                        """,
                        Map.of(
                                "id", credentialId,
                                "subject", subject.value(),
                                "scope", scope.name(),
                                "workspace", workspace.value()))
                .filter(caller -> caller.may(Action.READ, workspace));
    }

    private Optional<Caller> read(Kind kind, String credential, Map<String, ?> parameters) {
        return jdbc.sql("""
                with credential (id, principal_id, scope, bound_to, subject, first_party) as (%s)
                select credential.*, principal.operator, member.workspace_id, member.role
                from credential
                join principal on principal.id = credential.principal_id
                left join member on member.principal_id = principal.id
                """.formatted(credential)).params(parameters).query((ResultSet rows) -> callerOf(kind, rows));
    }

    private static Optional<Caller> callerOf(Kind kind, ResultSet rows) throws SQLException {
        if (!rows.next()) {
            return Optional.empty();
        }
        var principal = new PrincipalId(rows.getString("principal_id"));
        boolean operator = rows.getBoolean("operator");
        Scope scope = Scope.valueOf(rows.getString("scope"));
        Credential credential = credentialOf(kind, rows);
        var roles = new HashMap<WorkspaceId, Role>();
        do {
            String workspace = rows.getString("workspace_id");
            if (workspace != null) {
                roles.put(new WorkspaceId(workspace), Role.valueOf(rows.getString("role")));
            }
        } while (rows.next());
        return Optional.of(new Caller(principal, operator, scope, Map.copyOf(roles), credential));
    }

    private static Credential credentialOf(Kind kind, ResultSet row) throws SQLException {
        String workspace = row.getString("bound_to");
        String subject = row.getString("subject");
        return new Credential(
                kind,
                row.getString("id"),
                workspace == null ? null : new WorkspaceId(workspace),
                subject == null ? null : new CapsuleClient(new PrincipalId(subject), row.getBoolean("first_party")));
    }
}
