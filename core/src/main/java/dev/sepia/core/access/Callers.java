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

    /** A personal token, or an OAuth access token. One that was issued for the gateway works at its own path alone. */
    public Optional<Caller> ofBearer(String secret, String path) {
        return secret.startsWith(PersonalTokens.PREFIX) ? ofPersonalToken(secret) : ofAccessToken(secret, path);
    }

    /** Someone whom the caller of this method has authenticated, with all of their power. */
    public Optional<Caller> ofPrincipal(PrincipalId principal, Kind kind, String credentialId) {
        return read(
                "select :kind, :id, :principal, 'ADMIN', null, null, false",
                Map.of("kind", kind.name(), "id", credentialId, "principal", principal.value()));
    }

    private Optional<Caller> ofAccessToken(String secret, String path) {
        return read("""
                select case when granted.resource is null then 'DELEGATED_TOKEN' else 'GATEWAY_TOKEN' end,
                       granted.id, granted.principal_id, token.api_scope, granted.workspace_id,
                       pairwise.subject, client.first_party
                from oauth_token token
                join oauth_grant granted on granted.id = token.grant_id
                join oauth_client client on client.id = granted.client_id
                left join pairwise_subject pairwise
                    on pairwise.client_id = client.id and pairwise.principal_id = granted.principal_id
                where token.hash = :hash and token.kind = 'ACCESS' and token.expires_at > now()
                  and token.api_scope is not null
                  and (granted.resource is null or :path in (granted.resource, granted.resource || '/'))
                """, Map.of("hash", Secrets.hash(secret), "path", path));
    }

    private Optional<Caller> ofPersonalToken(String secret) {
        return read("""
                select 'PERSONAL_TOKEN', id, principal_id, scope, null, null, false from personal_token
                where hash = :hash and revoked_at is null and (expires_at is null or expires_at > now())
                """, Map.of("hash", Secrets.hash(secret)));
    }

    /**
     * Whom a verified Interface token stands for now. Empty once that person has left the Workspace, or the token
     * or grant that was exchanged has ended.
     *
     * @param subject a Principal's id, or a pairwise subject
     * @param scope of the credential that was exchanged, so that the exchange adds no power
     * @param credentialId of the credential that was exchanged
     */
    public Optional<Caller> ofInterfaceToken(
            PrincipalId subject, WorkspaceId workspace, Scope scope, String credentialId) {
        return read(
                        """
                        select 'INTERFACE_TOKEN', :id, coalesce(pairwise.principal_id, :subject), :scope, :workspace,
                               pairwise.subject, client.first_party
                        from (values (1)) one
                        left join (pairwise_subject pairwise join oauth_client client on client.id = pairwise.client_id)
                            on pairwise.subject = :subject
                        where not exists (select from personal_token where id = :id and (revoked_at is not null or expires_at <= now()))
                          and (not starts_with(:id, 'grant_') or exists (select from oauth_grant where id = :id))

                        """,
                        Map.of(
                                "id", credentialId,
                                "subject", subject.value(),
                                "scope", scope.name(),
                                "workspace", workspace.value()))
                .filter(caller -> caller.may(Action.READ, workspace));
    }

    private Optional<Caller> read(String credential, Map<String, ?> parameters) {
        return jdbc.sql("""
                with credential (kind, id, principal_id, scope, bound_to, subject, first_party) as (%s)
                select credential.*, principal.operator, member.workspace_id, member.role
                from credential
                join principal on principal.id = credential.principal_id and not principal.disabled
                left join member on member.principal_id = principal.id
                """.formatted(credential)).params(parameters).query(Callers::callerOf);
    }

    private static Optional<Caller> callerOf(ResultSet rows) throws SQLException {
        if (!rows.next()) {
            return Optional.empty();
        }
        var principal = new PrincipalId(rows.getString("principal_id"));
        boolean operator = rows.getBoolean("operator");
        Scope scope = Scope.valueOf(rows.getString("scope"));
        Credential credential = credentialOf(rows);
        var roles = new HashMap<WorkspaceId, Role>();
        do {
            String workspace = rows.getString("workspace_id");
            if (workspace != null) {
                roles.put(new WorkspaceId(workspace), Role.valueOf(rows.getString("role")));
            }
        } while (rows.next());
        return Optional.of(new Caller(principal, operator, scope, Map.copyOf(roles), credential));
    }

    private static Credential credentialOf(ResultSet row) throws SQLException {
        String workspace = row.getString("bound_to");
        String subject = row.getString("subject");
        return new Credential(
                Kind.valueOf(row.getString("kind")),
                row.getString("id"),
                workspace == null ? null : new WorkspaceId(workspace),
                subject == null ? null : new CapsuleClient(new PrincipalId(subject), row.getBoolean("first_party")));
    }
}
