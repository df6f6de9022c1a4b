package dev.sepia.api.oauth;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.api.web.Creation;
import dev.sepia.core.access.Caller;
import dev.sepia.core.json.Fields;
import dev.sepia.core.oauth.Client;
import dev.sepia.core.oauth.ClientId;
import dev.sepia.core.oauth.Clients;
import dev.sepia.core.oauth.Consents;
import dev.sepia.core.oauth.GrantId;
import dev.sepia.core.oauth.Scopes;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "OAuth")
class ClientController {
    private final Clients clients;
    private final Consents consents;

    ClientController(Clients clients, Consents consents) {
        this.clients = clients;
        this.consents = consents;
    }

    record NewClient(
            @Nullable String name,
            @Nullable List<String> redirectUris,
            @Nullable List<String> scopes,
            @Nullable Boolean confidential) {}

    record ClientPatch(@Nullable Boolean firstParty) {}

    /** A client. Its {@code secret} is present only in the reply that created it. */
    record ClientReply(Client client, @Nullable String secret) {
        @Override
        public String toString() {
            return client.id().value();
        }
    }

    record ClientList(List<Client> clients, @Nullable String nextCursor) {}

    record GrantReply(Consents.Summary grant) {}

    record GrantList(
            List<Consents.Summary> grants, @Nullable String nextCursor) {}

    @PostMapping("/oauth-clients")
    @Operation(summary = "Register an OAuth client (operator)")
    ResponseEntity<ClientReply> registerClient(Caller caller, Creation creation, @RequestBody NewClient body) {
        var secret = new AtomicReference<@Nullable String>();
        ClientId id = creation.once(body, ClientId::new, () -> {
            Clients.Registered registered = clients.register(
                    caller,
                    body.name(),
                    requireNonNullElse(body.redirectUris(), List.of()),
                    requireNonNullElse(body.scopes(), List.of(Scopes.OPENID, Scopes.PROFILE, Scopes.EMAIL)),
                    requireNonNullElse(body.confidential(), true));
            secret.set(registered.secret());
            return registered.client().id();
        });
        return creation.reply(new ClientReply(clients.get(caller, id), secret.get()));
    }

    @GetMapping("/oauth-clients")
    @Operation(summary = "List the clients of operators and Capsules (operator)")
    ClientList listClients(Caller caller, PageRequest request) {
        Page<Client> page = clients.list(caller, request);
        return new ClientList(page.items(), page.nextCursor());
    }

    @PatchMapping("/oauth-clients/{id}")
    @Operation(summary = "Let a Capsule's client use people's own bindings, or stop it (operator)")
    ClientReply patchClient(Caller caller, @PathVariable ClientId id, @RequestBody ClientPatch body) {
        return new ClientReply(
                clients.setFirstParty(caller, id, Fields.required("firstParty", body.firstParty())), null);
    }

    @DeleteMapping("/oauth-clients/{id}")
    @Operation(summary = "Delete a client with its grants (operator)")
    ClientReply deleteClient(Caller caller, @PathVariable ClientId id) {
        return new ClientReply(clients.delete(caller, id), null);
    }

    @GetMapping("/grants")
    @Operation(summary = "List the apps that you have let act for you")
    GrantList listGrants(Caller caller, PageRequest request) {
        Page<Consents.Summary> page = consents.list(caller, request);
        return new GrantList(page.items(), page.nextCursor());
    }

    @DeleteMapping("/grants/{id}")
    @Operation(summary = "Disconnect an app")
    GrantReply revokeGrant(Caller caller, @PathVariable GrantId id) {
        return new GrantReply(consents.revoke(caller, id));
    }
}
