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

@Configuration(proxyBeanMethods = false)
class SecurityConfiguration {
    @Bean
    SecurityFilterChain bearerTokens(
            HttpSecurity http,
            AuthenticationManager tokens,
            @Qualifier("handlerExceptionResolver") HandlerExceptionResolver errors) {
        AuthenticationEntryPoint refuse = (request, response, failure) -> {
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
            errors.resolveException(request, response, null, explain(failure));
        };
        return http.authorizeHttpRequests(routes -> routes.dispatcherTypeMatchers(DispatcherType.ERROR)
                        .permitAll()
                        .requestMatchers("/.well-known/takosumi", "/api/v1/capabilities", "/api/v1/openapi.json")
                        .permitAll()
                        .anyRequest()
                        .authenticated())
                .oauth2ResourceServer(server ->
                        server.authenticationManagerResolver(_ -> tokens).authenticationEntryPoint(refuse))
                .exceptionHandling(handling -> handling.authenticationEntryPoint(refuse))
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                // No cookie authenticates a request here, so there is nothing for another site to ride on.
                .csrf(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .build();
    }

    @Bean
    AuthenticationManager personalTokenAuthentication(Callers callers) {
        return bearer -> {
            Supplier<Caller> caller = () -> callers.ofPersonalToken(String.valueOf(bearer.getCredentials()))
                    .orElseThrow(SecurityConfiguration::unauthenticated);
            try {
                return new CallerAuthentication(caller.get(), caller);
            } catch (RuntimeException failure) {
                throw new InvalidBearerTokenException("Invalid token", failure);
            }
        };
    }

    static SepiaException unauthenticated() {
        return ErrorCode.UNAUTHENTICATED.exception(
                "Send a token that is neither expired nor revoked, as Authorization: Bearer TOKEN.");
    }

    /** A token that could not be checked is not a bad token: the client should keep it and try again. */
    private static Exception explain(AuthenticationException failure) {
        return failure instanceof InvalidBearerTokenException && failure.getCause() instanceof RuntimeException cause
                ? cause
                : unauthenticated();
    }
}
