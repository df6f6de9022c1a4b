package dev.sepia.core.oauth;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Secrets;
import dev.sepia.core.account.Throttle;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.storage.Names;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** The clients that operators register, and those that register themselves. */
@Service
public class Clients {
    private static final String SECRET_PREFIX = "sepia_secret_";
    private static final int REGISTRATIONS_PER_ADDRESS = 100;

    private final ClientRepository clients;
    private final Throttle throttle;
    private final Audit audit;

    Clients(ClientRepository clients, Throttle throttle, Audit audit) {
        this.clients = clients;
        this.throttle = throttle;
        this.audit = audit;
    }

    /** The only time that the secret is seen. */
    public record Registered(Client client, @Nullable String secret) {
        @Override
        public String toString() {
            return client.id().value();
        }
    }

    /** For the issuer's endpoints, where the id is whatever a stranger sent. */
    public Optional<Client> find(ClientId id) {
        return id.value().matches("[!-~]{1,512}") ? clients.findById(id) : Optional.empty();
    }

    public Client get(Caller caller, ClientId id) {
        caller.requireOperator("manage OAuth clients");
        return find(id).filter(Client::vouchedFor)
                .orElseThrow(() -> ErrorCode.NOT_FOUND.exception("No operator or Capsule has registered this client."));
    }

    public Page<Client> list(Caller caller, PageRequest page) {
        caller.requireOperator("manage OAuth clients");
        return page.of(clients.listVouchedFor(page.after(), page.rows()), Client::id);
    }

    /** A confidential client may have no redirect URI, and then only introspects tokens. */
    @Transactional
    public Registered register(
            Caller caller,
            @Nullable String name,
            List<String> redirectUris,
            List<String> scopes,
            boolean confidential) {
        caller.requireOperator("manage OAuth clients");
        String secret = confidential ? Secrets.next(SECRET_PREFIX) : null;
        Client client = clients.insert(Client.of(
                ClientId.next(),
                Client.Kind.REGISTERED,
                Names.label("name", name),
                confidential && redirectUris.isEmpty() ? List.of() : RedirectUris.checked(redirectUris),
                Scopes.checked(scopes, Scopes.PUBLISHED),
                secret));
        audit.record(null, caller.principalId(), "oauth_client.registered", client.id(), Map.of());
        return new Registered(client, secret);
    }

    /** Dynamic registration. It is open to anyone, and gives nothing until a person approves the client. */
    public Registered registerItself(ClientMetadata metadata, String address) {
        throttle.count(Throttle.from("register", address), REGISTRATIONS_PER_ADDRESS);
        String secret = metadata.wantsSecret() ? Secrets.next(SECRET_PREFIX) : null;
        Client client = Client.of(
                ClientId.next(),
                Client.Kind.SELF_DESCRIBED,
                metadata.label(),
                RedirectUris.checked(metadata.redirectUris()),
                Scopes.OF_GATEWAY,
                secret);
        return new Registered(clients.insert(client), secret);
    }

    @Transactional
    public Client setFirstParty(Caller caller, ClientId id, boolean firstParty) {
        Client client = get(caller, id);
        if (client.kind() != Client.Kind.CAPSULE) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "Only a Capsule's client can be first-party. Any other uses the person's bindings already.");
        }
        clients.setFirstParty(id, firstParty);
        audit.record(
                client.workspaceId(),
                caller.principalId(),
                "oauth_client.updated",
                id,
                Map.of("firstParty", firstParty));
        return get(caller, id);
    }

    /** Its grants and tokens end with it. */
    @Transactional
    public Client delete(Caller caller, ClientId id) {
        Client client = get(caller, id);
        if (client.kind() == Client.Kind.CAPSULE) {
            throw ErrorCode.FAILED_PRECONDITION.exception("This client belongs to a Capsule, and ends with it.");
        }
        clients.deleteById(id);
        audit.record(null, caller.principalId(), "oauth_client.deleted", id, Map.of());
        return client;
    }

    public void forgetUnused() {
        clients.deleteUnused();
    }
}
