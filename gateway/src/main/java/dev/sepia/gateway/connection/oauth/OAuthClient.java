package dev.sepia.gateway.connection.oauth;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.nimbusds.oauth2.sdk.auth.ClientAuthentication;
import com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.ClientSecretPost;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.id.ClientID;
import dev.sepia.core.json.WireEnum;
import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Who Sepia is to one authorization server. Its secret, if it has one, is kept apart.
 *
 * @param authMethod its {@code token_endpoint_auth_method}
 */
public record OAuthClient(
        @JsonUnwrapped Provider provider,
        Registration registration,
        String clientId,
        String authMethod,
        URI redirectUri) {
    public enum Registration implements WireEnum {
        PRE_REGISTERED,
        METADATA_DOCUMENT,
        DYNAMIC
    }

    public OAuthClient at(Provider current) {
        return new OAuthClient(current, registration, clientId, authMethod, redirectUri);
    }

    /** Whether tokens that were issued to the other are this one's too. */
    public boolean sharesTokensWith(OAuthClient other) {
        return clientId.equals(other.clientId)
                && provider.isSameServerAs(other.provider)
                && provider.resource().equals(other.provider.resource());
    }

    public boolean hasSecret() {
        return !authMethod.equals(ClientAuthenticationMethod.NONE.getValue());
    }

    /** Empty for a public client. */
    Optional<ClientAuthentication> authentication(@Nullable String secret) {
        return Optional.ofNullable(secret)
                .map(Secret::new)
                .map(value -> authMethod.equals(ClientAuthenticationMethod.CLIENT_SECRET_POST.getValue())
                        ? new ClientSecretPost(new ClientID(clientId), value)
                        : new ClientSecretBasic(new ClientID(clientId), value));
    }
}
