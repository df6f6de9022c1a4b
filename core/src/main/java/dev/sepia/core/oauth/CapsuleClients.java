package dev.sepia.core.oauth;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.Secrets;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleChanged;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.capsule.CapsuleStatus;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** One public client for each Capsule that signs people in. Its id is {@link ClientId#of}. The caller has authorised. */
@Service
public class CapsuleClients {
    private final ClientRepository clients;
    private final JdbcClient jdbc;
    private final Audit audit;

    CapsuleClients(ClientRepository clients, JdbcClient jdbc, Audit audit) {
        this.clients = clients;
        this.jdbc = jdbc;
        this.audit = audit;
    }

    /** Creates the client or brings it up to date. Grants for scopes that it no longer has are ended. */
    @Transactional
    @CanIgnoreReturnValue
    public Client register(Capsule capsule, String redirectUri, Collection<String> scopes) {
        ClientId id = ClientId.of(capsule.id());
        String[] allowed = Scopes.checked(scopes, Scopes.OF_APPS).toArray(String[]::new);
        Optional<Client> before = clients.findById(id);
        Client client = clients.put(
                id,
                Client.Kind.CAPSULE,
                capsule.name(),
                RedirectUris.checked(List.of(redirectUri)).toArray(String[]::new),
                allowed,
                capsule.workspaceId().value(),
                capsule.id().value());
        if (!before.equals(Optional.of(client))) {
            jdbc.sql("delete from oauth_grant where client_id = :id and not scopes <@ cast(:allowed as text[])")
                    .param("id", id.value())
                    .param("allowed", allowed)
                    .update();
            var details = Map.of("redirectUri", redirectUri, "scopes", client.scopes());
            audit.record(capsule.workspaceId(), null, "oauth_client.registered", id, details);
        }
        return client;
    }

    /** Ends the client with its grants and tokens, if there is one. */
    @Transactional
    public void remove(Capsule capsule) {
        clients.findById(ClientId.of(capsule.id())).ifPresent(client -> {
            clients.deleteById(client.id());
            audit.record(capsule.workspaceId(), null, "oauth_client.deleted", client.id(), Map.of());
        });
    }

    /** The {@code sub} by which this Capsule knows the person. It never changes, and needs no registered client. */
    public PrincipalId subject(CapsuleId capsule, PrincipalId person) {
        return new PrincipalId(jdbc.sql("""
                insert into pairwise_subject as known values (?, ?, ?)
                on conflict (client_id, principal_id) do update set subject = known.subject returning subject""")
                .params(
                        "tsub_" + Secrets.next("").substring(0, 32),
                        ClientId.of(capsule).value(),
                        person.value())
                .query(String.class)
                .single());
    }

    @EventListener
    void endWithTheCapsule(CapsuleChanged change) {
        if (change.after().status() == CapsuleStatus.DESTROYED) {
            remove(change.after());
        }
    }
}
