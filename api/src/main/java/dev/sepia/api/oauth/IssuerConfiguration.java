package dev.sepia.api.oauth;

import com.nimbusds.jose.jwk.source.JWKSource;
import dev.sepia.api.security.AnyOrigin;
import dev.sepia.api.security.BrowserSecurity;
import dev.sepia.core.installation.Issuer;
import dev.sepia.core.oauth.Scopes;
import dev.sepia.core.token.SigningKeys;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.session.SessionRegistry;
import org.springframework.security.oauth2.core.ClientAuthenticationMethod;
import org.springframework.security.oauth2.server.authorization.settings.AuthorizationServerSettings;
import org.springframework.security.oauth2.server.resource.InvalidBearerTokenException;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.csrf.CsrfFilter;
import org.springframework.session.FindByIndexNameSessionRepository;
import org.springframework.session.Session;
import org.springframework.session.security.SpringSessionBackedSessionRegistry;
import org.springframework.web.servlet.HandlerExceptionResolver;

@Configuration(proxyBeanMethods = false)
class IssuerConfiguration {
    static final String AUTHORIZE = "/oauth/authorize";
    static final String REVOKE = "/oauth/revoke";

    private static final String TOKEN = "/oauth/token";
    private static final String INTROSPECT = "/oauth/introspect";
    private static final String KEYS = "/oauth/jwks";
    private static final String[] OPEN = {
        KEYS, "/.well-known/openid-configuration", "/.well-known/oauth-authorization-server"
    };

    private final Issuer issuer;

    IssuerConfiguration(Issuer issuer) {
        this.issuer = issuer;
    }

    @Bean
    AuthorizationServerSettings authorizationServerSettings() {
        var settings = AuthorizationServerSettings.builder()
                .authorizationEndpoint(AUTHORIZE)
                .tokenEndpoint(TOKEN)
                .tokenRevocationEndpoint(REVOKE)
                .tokenIntrospectionEndpoint(INTROSPECT)
                .jwkSetEndpoint(KEYS);
        issuer.url().ifPresent(settings::issuer);
        return settings.build();
    }

    /** Without it the authorization server would keep every session in memory for ever. */
    @Bean
    <S extends Session> SessionRegistry sessionRegistry(FindByIndexNameSessionRepository<S> sessions) {
        return new SpringSessionBackedSessionRegistry<>(sessions);
    }

    @Bean
    @Order(11)
    SecurityFilterChain issuerRoutes(
            HttpSecurity http,
            BrowserSecurity browsers,
            SigningKeys keys,
            AuthorizationRequests requests,
            AuthorizationReplies replies,
            StoredGrants grants,
            ClientAuthentication clients,
            Introspection introspection,
            @Qualifier("handlerExceptionResolver") HandlerExceptionResolver errors) {
        http.setSharedObject(JWKSource.class, keys.published());
        return browsers.applyTo(http)
                .securityMatchers(
                        routes -> routes.requestMatchers(OPEN).requestMatchers(AUTHORIZE, TOKEN, REVOKE, INTROSPECT))
                .cors(cors -> cors.configurationSource(request -> isPage(request) ? null : AnyOrigin.withoutCookies()))
                .addFilterBefore(requireIssuer(errors), CsrfFilter.class)
                .oauth2AuthorizationServer(server -> server.clientAuthentication(clients::applyTo)
                        .authorizationEndpoint(endpoint -> {
                            requests.applyTo(endpoint.consentPage(issuer.url().orElse("") + ConsentPages.PATH));
                            replies.applyTo(endpoint);
                            grants.applyTo(endpoint);
                        })
                        .tokenEndpoint(grants::applyTo)
                        .tokenIntrospectionEndpoint(introspection::applyTo)
                        .authorizationServerMetadataEndpoint(endpoint -> endpoint.authorizationServerMetadataCustomizer(
                                metadata -> metadata.claims(this::describe)))
                        .oidc(oidc -> oidc.providerConfigurationEndpoint(endpoint ->
                                endpoint.providerConfigurationCustomizer(metadata -> metadata.claims(this::describe)))))
                // OpenID Connect brings a resource server with it for UserInfo, which a controller serves instead.
                .oauth2ResourceServer(server -> server.bearerTokenResolver(_ -> null)
                        .jwt(jwt -> jwt.authenticationManager(_ -> {
                            throw new InvalidBearerTokenException("No bearer token is accepted here");
                        })))
                .authorizeHttpRequests(routes -> routes.requestMatchers(AuthorizationRequests::forbidsPrompt)
                        .permitAll()
                        .anyRequest()
                        .authenticated())
                .exceptionHandling(handling -> handling.authenticationEntryPoint((request, response, _) -> {
                    if (isPage(request)) {
                        browsers.askToSignIn(request, response);
                    } else {
                        response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Basic realm=\"Sepia\"");
                        JsonReplies.write(response, 401, Map.of("error", "invalid_client"));
                    }
                }))
                .build();
    }

    /** Spring Security lists all that it could do. This is what Sepia does. */
    private void describe(Map<String, Object> metadata) {
        List<String> secrets = StoredClients.BY_SECRET.stream()
                .map(ClientAuthenticationMethod::getValue)
                .toList();
        List<String> secretsOrNone =
                Stream.concat(Stream.of("none"), secrets.stream()).toList();
        metadata.keySet()
                .removeAll(Set.of(
                        "end_session_endpoint",
                        "tls_client_certificate_bound_access_tokens",
                        "dpop_signing_alg_values_supported"));
        metadata.put("userinfo_endpoint", issuer.require() + UserInfoController.PATH);
        metadata.put("registration_endpoint", issuer.require() + RegistrationController.PATH);
        metadata.put("grant_types_supported", RegistrationController.GRANT_TYPES);
        metadata.put("scopes_supported", Scopes.PUBLISHED);
        metadata.put("token_endpoint_auth_methods_supported", secretsOrNone);
        metadata.put("revocation_endpoint_auth_methods_supported", secretsOrNone);
        metadata.put("introspection_endpoint_auth_methods_supported", secrets);
        metadata.put("subject_types_supported", List.of("public", "pairwise"));
        metadata.put("id_token_signing_alg_values_supported", List.of("ES256"));
        metadata.put("client_id_metadata_document_supported", true);
        metadata.put("authorization_response_iss_parameter_supported", true);
    }

    /** It also gives programs their failures as JSON. */
    private Filter requireIssuer(HandlerExceptionResolver errors) {
        return (anyRequest, response, chain) -> {
            var request = (HttpServletRequest) anyRequest;
            try {
                var _ = issuer.require();
                chain.doFilter(request, response);
            } catch (RuntimeException failure) {
                if (isPage(request)) {
                    throw failure;
                }
                errors.resolveException(request, (HttpServletResponse) response, null, failure);
            }
        };
    }

    private static boolean isPage(HttpServletRequest request) {
        return request.getRequestURI().equals(AUTHORIZE);
    }
}
