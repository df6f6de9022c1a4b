package dev.sepia.api.security;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Callers;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import jakarta.servlet.DispatcherType;
import java.util.function.Supplier;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.oauth2.server.resource.InvalidBearerTokenException;
import org.springframework.security.web.AuthenticationEntryPoint;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.web.servlet.HandlerExceptionResolver;

/** The routes that no cookie opens: those that take a bearer token, and those that need nothing. */
@Configuration(proxyBeanMethods = false)
public class BearerSecurity {
    @Bean
    @Order(10)
    SecurityFilterChain openRoutes(HttpSecurity http) {
        return stateless(http)
                .securityMatcher(
                        "/.well-known/takosumi",
                        ResourceMetadata.PATH + "/**",
                        "/api/v1/capabilities",
                        "/api/v1/openapi.json",
                        "/assets/**",
                        "/oauth/register",
                        "/oauth/userinfo")
                .cors(cors -> cors.configurationSource(_ -> AnyOrigin.withoutCookies()))
                .authorizeHttpRequests(routes -> routes.anyRequest().permitAll())
                .build();
    }

    @Bean
    @Order(20)
    SecurityFilterChain bearerRoutes(
            HttpSecurity http,
            Callers callers,
            ResourceMetadata metadata,
            @Qualifier("handlerExceptionResolver") HandlerExceptionResolver errors) {
        AuthenticationEntryPoint refuse = (request, response, failure) -> {
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, metadata.challenge(request.getRequestURI()));
            errors.resolveException(request, response, null, explain(failure));
        };
        return stateless(http)
                .securityMatcher("/api/**", "/mcp/**")
                .authorizeHttpRequests(routes -> routes.dispatcherTypeMatchers(DispatcherType.ERROR)
                        .permitAll()
                        .anyRequest()
                        .authenticated())
                .oauth2ResourceServer(server -> server.authenticationManagerResolver(
                                request -> bearerTokens(callers, request.getRequestURI()))
                        .authenticationEntryPoint(refuse))
                .exceptionHandling(handling -> handling.authenticationEntryPoint(refuse))
                .build();
    }

    static SepiaException unauthenticated() {
        return ErrorCode.UNAUTHENTICATED.exception(
                "Send a token that is meant for this route and neither expired nor revoked, as Authorization: Bearer TOKEN.");
    }

    /** What every chain has whose requests carry their own proof. */
    public static HttpSecurity stateless(HttpSecurity http) {
        return http.sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                // No cookie authenticates a request here, so there is nothing for another site to ride on.
                .csrf(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable);
    }

    private static AuthenticationManager bearerTokens(Callers callers, String path) {
        return bearer -> {
            Supplier<Caller> caller = () -> callers.ofBearer(String.valueOf(bearer.getCredentials()), path)
                    .orElseThrow(BearerSecurity::unauthenticated);
            try {
                return new CallerAuthentication(caller.get(), caller);
            } catch (RuntimeException failure) {
                throw new InvalidBearerTokenException("Invalid token", failure);
            }
        };
    }

    /** A token that could not be checked is not a bad token: the client should keep it and try again. */
    private static Exception explain(AuthenticationException failure) {
        return failure instanceof InvalidBearerTokenException && failure.getCause() instanceof RuntimeException cause
                ? cause
                : unauthenticated();
    }
}
