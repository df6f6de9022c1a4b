package dev.sepia.core.oauth;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.Principals;
import dev.sepia.core.account.Accounts;
import dev.sepia.core.error.ErrorCode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Service;

/** What an app learns of the person behind its grant, in an ID token and from UserInfo. */
@Service
public class PersonClaims {
    private final ClientRepository clients;
    private final CapsuleClients capsuleClients;
    private final Principals principals;
    private final Accounts accounts;

    PersonClaims(ClientRepository clients, CapsuleClients capsuleClients, Principals principals, Accounts accounts) {
        this.clients = clients;
        this.capsuleClients = capsuleClients;
        this.principals = principals;
        this.accounts = accounts;
    }

    public Map<String, Object> of(Grant grant, Set<String> scopes) {
        PrincipalId person = grant.principalId();
        PrincipalId subject = clients.findById(grant.clientId())
                .map(client -> client.capsuleId() == null ? person : capsuleClients.subject(client.capsuleId(), person))
                .orElseThrow(() -> ErrorCode.UNAUTHENTICATED.exception("The client has been removed."));
        var claims = new LinkedHashMap<String, Object>();
        claims.put("sub", subject.value());
        if (scopes.contains(Scopes.PROFILE)) {
            claims.put("name", principals.require(person).name());
        }
        if (scopes.contains(Scopes.EMAIL)) {
            accounts.find(person).ifPresent(account -> {
                claims.put("email", account.email());
                claims.put("email_verified", account.emailVerified());
            });
        }
        if (grant.workspaceId() != null) {
            claims.put("takosumi", Map.of("workspace_id", grant.workspaceId().value()));
            claims.put("workspace_memberships", List.of(grant.workspaceId().value()));
        }
        return claims;
    }
}
