package dev.sepia.api.account;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.JWKSet;
import dev.sepia.api.security.BrowserSecurity;
import dev.sepia.api.security.BrowserSessions;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.account.Arrivals;
import dev.sepia.core.account.ProviderSettings;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installation.Issuer;
import dev.sepia.core.oauth.Scopes;
import dev.sepia.core.outbound.OutboundHttp;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URI;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.http.converter.FormHttpMessageConverter;
import org.springframework.security.authentication.AuthenticationServiceException;
import org.springframework.security.config.ObjectPostProcessor;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.Authentication;
import org.springframework.security.oauth2.client.endpoint.RestClientAuthorizationCodeTokenResponseClient;
import org.springframework.security.oauth2.client.oidc.authentication.OidcIdTokenDecoderFactory;
import org.springframework.security.oauth2.client.oidc.authentication.OidcIdTokenValidator;
import org.springframework.security.oauth2.client.oidc.userinfo.OidcUserService;
import org.springframework.security.oauth2.client.registration.ClientRegistration;
import org.springframework.security.oauth2.client.registration.ClientRegistrationRepository;
import org.springframework.security.oauth2.client.registration.ClientRegistrations;
import org.springframework.security.oauth2.client.web.HttpSessionOAuth2AuthorizedClientRepository;
import org.springframework.security.oauth2.client.web.OAuth2AuthorizationRequestRedirectFilter;
import org.springframework.security.oauth2.core.ClientAuthenticationMethod;
import org.springframework.security.oauth2.core.http.converter.OAuth2AccessTokenResponseHttpMessageConverter;
import org.springframework.security.oauth2.core.oidc.user.OidcUser;
import org.springframework.security.oauth2.core.user.DefaultOAuth2User;
import org.springframework.security.oauth2.jose.jws.SignatureAlgorithm;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtDecoderFactory;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.stereotype.Component;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestClientException;

/** Sign-in at the operator's OpenID Connect provider, which is reached like any other outside server. */
@Component
class ProviderSignIn implements JwtDecoderFactory<ClientRegistration> {
    static final String START = "/sign-in/with/provider";
    static final String PENDING_LINK = "pending link";

    private static final String CALLBACK = "/sign-in/callback";
    private static final Logger LOG = LoggerFactory.getLogger(ProviderSignIn.class);

    private final ProviderSettings settings;
    private final Issuer issuer;
    private final Arrivals arrivals;
    private final BrowserSessions sessions;
    private final RestClient http;

    /** Found at the first sign-in, so that a server starts while the provider is down. */
    private volatile @Nullable Discovery discovery;

    private record Discovery(ClientRegistration registration, Instant expiresAt) {}

    ProviderSignIn(
            ProviderSettings settings,
            Issuer issuer,
            Arrivals arrivals,
            BrowserSessions sessions,
            OutboundHttp outbound) {
        this.settings = settings;
        this.issuer = issuer;
        this.arrivals = arrivals;
        this.sessions = sessions;
        this.http = RestClient.builder()
                .requestFactory((url, method) -> new ProviderRequest(outbound, url, method))
                .build();
    }

    void applyTo(HttpSecurity http) {
        if (!settings.isConfigured()) {
            return;
        }
        var _ = issuer.require();
        ClientRegistrationRepository registrations = _ -> registration();
        http.oauth2Login(login -> login.loginPage(BrowserSecurity.SIGN_IN)
                .clientRegistrationRepository(registrations)
                // The provider's tokens go into the session that signing in replaces, and so are never stored.
                .authorizedClientRepository(new HttpSessionOAuth2AuthorizedClientRepository())
                .authorizationEndpoint(start -> start.baseUri("/sign-in/with"))
                .redirectionEndpoint(callback -> callback.baseUri(CALLBACK))
                .tokenEndpoint(token -> token.accessTokenResponseClient(tokenClient()))
                .userInfoEndpoint(user -> user.oidcUserService(userService()))
                .successHandler(this::arrive)
                .failureHandler(ProviderSignIn::refuse)
                .withObjectPostProcessor(new ObjectPostProcessor<OAuth2AuthorizationRequestRedirectFilter>() {
                    @Override
                    public <F extends OAuth2AuthorizationRequestRedirectFilter> F postProcess(F start) {
                        start.setAuthenticationFailureHandler(ProviderSignIn::refuse);
                        return start;
                    }
                }));
    }

    @Override
    public JwtDecoder createDecoder(ClientRegistration provider) {
        String keys = requireNonNull(provider.getProviderDetails().getJwkSetUri());
        NimbusJwtDecoder decoder = NimbusJwtDecoder.withJwkSource((selector, _) -> selector.select(keysAt(keys)))
                .jwsAlgorithms(algorithms -> algorithms.addAll(List.of(SignatureAlgorithm.values())))
                .build();
        decoder.setJwtValidator(new OidcIdTokenValidator(provider));
        decoder.setClaimSetConverter(OidcIdTokenDecoderFactory.createDefaultClaimTypeConverter());
        return decoder;
    }

    private void arrive(HttpServletRequest request, HttpServletResponse response, Authentication authentication)
            throws IOException {
        var user = (OidcUser) requireNonNull(authentication.getPrincipal());
        var identity = new Arrivals.Identity(
                settings.issuer(),
                requireNonNull(user.getSubject()),
                user.getEmail(),
                Boolean.TRUE.equals(user.getEmailVerified()),
                user.getFullName());
        try {
            PrincipalId person = arrivals.comeFromProvider(
                    identity, sessions.take(request, PENDING_LINK).orElse(null));
            response.sendRedirect(sessions.begin(request, person));
        } catch (SepiaException refusal) {
            sessions.end(request);
            throw refusal;
        }
    }

    /** Takes no lock, at which sign-ins would wait out each other's time limits while the provider is slow. */
    private ClientRegistration registration() {
        Discovery latest = discovery;
        if (latest == null || latest.expiresAt().isBefore(Instant.now())) {
            latest = new Discovery(discover(), Instant.now().plus(Duration.ofHours(1)));
            discovery = latest;
        }
        return latest.registration();
    }

    private ClientRegistration discover() {
        Map<String, Object> document = read(http.get().uri(settings.discoveryUrl()));
        settings.requireIssuer(document.get("issuer"));
        ClientRegistration.Builder provider = ClientRegistrations.fromOidcConfiguration(document)
                .registrationId("provider")
                .clientId(settings.clientId())
                .clientSecret(settings.clientSecret())
                .redirectUri(issuer.require() + CALLBACK)
                .scope(Scopes.OPENID, Scopes.PROFILE, Scopes.EMAIL);
        return (settings.clientSecret().isEmpty()
                        ? provider.clientAuthenticationMethod(ClientAuthenticationMethod.NONE)
                        : provider)
                .build();
    }

    private RestClientAuthorizationCodeTokenResponseClient tokenClient() {
        var client = new RestClientAuthorizationCodeTokenResponseClient();
        client.setRestClient(http.mutate()
                .configureMessageConverters(converters -> converters
                        .addCustomConverter(new FormHttpMessageConverter())
                        .addCustomConverter(new OAuth2AccessTokenResponseHttpMessageConverter()))
                .build());
        return client;
    }

    private OidcUserService userService() {
        var users = new OidcUserService();
        users.setOauth2UserService(request -> {
            String url = request.getClientRegistration()
                    .getProviderDetails()
                    .getUserInfoEndpoint()
                    .getUri();
            var asked = http.get()
                    .uri(URI.create(requireNonNull(url)))
                    .headers(headers ->
                            headers.setBearerAuth(request.getAccessToken().getTokenValue()));
            return new DefaultOAuth2User(List.of(), read(asked), "sub");
        });
        return users;
    }

    private JWKSet keysAt(String url) throws KeySourceException {
        try {
            return JWKSet.parse(read(http.get().uri(URI.create(url))));
        } catch (ParseException failure) {
            throw new KeySourceException("The provider's keys are not a JWK set", failure);
        }
    }

    private static Map<String, Object> read(RestClient.RequestHeadersSpec<?> request) {
        try {
            return requireNonNull(request.retrieve().body(new ParameterizedTypeReference<Map<String, Object>>() {}));
        } catch (RestClientException failure) {
            throw new AuthenticationServiceException("The provider gave no usable answer", failure);
        }
    }

    private static void refuse(HttpServletRequest request, HttpServletResponse response, Exception failure) {
        LOG.warn(
                "Sign-in at the provider failed: {}",
                Throwables.getRootCause(failure).getMessage());
        throw ErrorCode.UNAUTHENTICATED.exception(
                "Signing in at the provider did not work. Try again; an operator finds the reason in Sepia's log.");
    }
}
