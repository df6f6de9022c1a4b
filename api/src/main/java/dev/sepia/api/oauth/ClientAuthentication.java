package dev.sepia.api.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sepia.core.access.Secrets;
import jakarta.servlet.http.HttpServletRequest;
import java.security.MessageDigest;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.AuthenticationProvider;
import org.springframework.security.config.annotation.web.configurers.oauth2.server.authorization.OAuth2ClientAuthenticationConfigurer;
import org.springframework.security.core.Authentication;
import org.springframework.security.crypto.password.AbstractValidatingPasswordEncoder;
import org.springframework.security.oauth2.core.ClientAuthenticationMethod;
import org.springframework.security.oauth2.core.OAuth2AuthenticationException;
import org.springframework.security.oauth2.core.OAuth2ErrorCodes;
import org.springframework.security.oauth2.server.authorization.authentication.ClientSecretAuthenticationProvider;
import org.springframework.security.oauth2.server.authorization.authentication.OAuth2ClientAuthenticationToken;
import org.springframework.security.oauth2.server.authorization.client.RegisteredClient;
import org.springframework.stereotype.Component;

/** Adds two things to Spring Security's: secrets are compared by hash, and a public client may refresh and revoke. */
@Component
class ClientAuthentication {
    /**
     * Marks a request in which the token is the only proof. Spring Security's own providers pass it by. With
     * {@code NONE}, a refresh would look for a DPoP key in the last access token, which Sepia neither binds nor keeps.
     */
    private static final ClientAuthenticationMethod BY_TOKEN = new ClientAuthenticationMethod("token");

    private final StoredClients clients;

    ClientAuthentication(StoredClients clients) {
        this.clients = clients;
    }

    void applyTo(OAuth2ClientAuthenticationConfigurer authentication) {
        authentication
                .authenticationConverters(converters -> converters.add(ClientAuthentication::publicClientWithToken))
                .authenticationProvider(new PublicClients())
                .authenticationProviders(providers -> providers.forEach(provider -> {
                    if (provider instanceof ClientSecretAuthenticationProvider secrets) {
                        secrets.setPasswordEncoder(new SecretHashes());
                    }
                }));
    }

    /** Never for a code, whose PKCE verifier is checked as part of authenticating its client. */
    private static @Nullable Authentication publicClientWithToken(HttpServletRequest request) {
        String id = request.getParameter("client_id");
        boolean presentsToken = request.getRequestURI().equals(IssuerConfiguration.REVOKE)
                || Arrays.equals(request.getParameterValues("grant_type"), new String[] {"refresh_token"});
        return presentsToken && id != null && !id.isBlank()
                ? new OAuth2ClientAuthenticationToken(id, BY_TOKEN, null, null)
                : null;
    }

    private final class PublicClients implements AuthenticationProvider {
        @Override
        public @Nullable Authentication authenticate(Authentication authentication) {
            var presented = (OAuth2ClientAuthenticationToken) authentication;
            if (!BY_TOKEN.equals(presented.getClientAuthenticationMethod())) {
                return null;
            }
            RegisteredClient client = clients.findByClientId(String.valueOf(presented.getPrincipal()));
            if (client == null || client.getClientSecret() != null) {
                throw new OAuth2AuthenticationException(OAuth2ErrorCodes.INVALID_CLIENT);
            }
            return new OAuth2ClientAuthenticationToken(client, BY_TOKEN, null);
        }

        @Override
        public boolean supports(Class<?> type) {
            return OAuth2ClientAuthenticationToken.class.isAssignableFrom(type);
        }
    }

    /** A client's secret has 256 random bits, so a slow hash would add nothing but delay to each introspection. */
    private static final class SecretHashes extends AbstractValidatingPasswordEncoder {
        @Override
        protected String encodeNonNullPassword(String secret) {
            return Secrets.hash(secret);
        }

        @Override
        protected boolean matchesNonNull(String secret, String hash) {
            return MessageDigest.isEqual(Secrets.hash(secret).getBytes(UTF_8), hash.getBytes(UTF_8));
        }
    }
}
