package dev.sepia.api.oauth;

import dev.sepia.core.oauth.Client;
import dev.sepia.core.oauth.ClientId;
import dev.sepia.core.oauth.Clients;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.security.oauth2.core.AuthorizationGrantType;
import org.springframework.security.oauth2.core.ClientAuthenticationMethod;
import org.springframework.security.oauth2.server.authorization.client.RegisteredClient;
import org.springframework.security.oauth2.server.authorization.client.RegisteredClientRepository;
import org.springframework.security.oauth2.server.authorization.settings.ClientSettings;
import org.springframework.security.oauth2.server.authorization.settings.TokenSettings;
import org.springframework.stereotype.Component;

/** The ledger's clients, as Spring Security reads them. Each needs PKCE, and its refresh tokens rotate. */
@Component
class StoredClients implements RegisteredClientRepository {
    /** How a confidential client may present its secret. */
    static final List<ClientAuthenticationMethod> BY_SECRET =
            List.of(ClientAuthenticationMethod.CLIENT_SECRET_BASIC, ClientAuthenticationMethod.CLIENT_SECRET_POST);

    private final Clients clients;

    StoredClients(Clients clients) {
        this.clients = clients;
    }

    @Override
    public @Nullable RegisteredClient findByClientId(String id) {
        return clients.find(new ClientId(id)).map(StoredClients::translate).orElse(null);
    }

    @Override
    public @Nullable RegisteredClient findById(String id) {
        return findByClientId(id);
    }

    @Override
    public void save(RegisteredClient client) {
        throw new UnsupportedOperationException("Clients are registered through the ledger's services");
    }

    private static RegisteredClient translate(Client client) {
        var registered = RegisteredClient.withId(client.id().value())
                .clientId(client.id().value())
                .authorizationGrantType(AuthorizationGrantType.REFRESH_TOKEN)
                .redirectUris(uris -> uris.addAll(client.redirectUris()))
                .scopes(scopes -> scopes.addAll(client.scopes()))
                .clientSettings(ClientSettings.builder().requireProofKey(true).build())
                .tokenSettings(TokenSettings.builder().reuseRefreshTokens(false).build());
        if (!client.redirectUris().isEmpty()) {
            registered.authorizationGrantType(AuthorizationGrantType.AUTHORIZATION_CODE);
        }
        if (client.secretHash() == null) {
            return registered
                    .clientAuthenticationMethod(ClientAuthenticationMethod.NONE)
                    .build();
        }
        return registered
                .clientSecret(client.secretHash())
                .clientAuthenticationMethods(methods -> methods.addAll(BY_SECRET))
                .build();
    }
}
