package dev.sepia.api.account;

import dev.sepia.api.security.BrowserSecurity;
import dev.sepia.core.account.OneTimeLinks;
import jakarta.servlet.DispatcherType;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;

/** The chain for every route that no other chain claims: it needs a browser session, except on the way to one. */
@Configuration(proxyBeanMethods = false)
class PageSecurity {
    @Bean
    @Order(Ordered.LOWEST_PRECEDENCE)
    SecurityFilterChain pageRoutes(HttpSecurity http, BrowserSecurity browsers, ProviderSignIn provider) {
        provider.applyTo(browsers.applyTo(http));
        return http.authorizeHttpRequests(routes -> routes.dispatcherTypeMatchers(DispatcherType.ERROR)
                        .permitAll()
                        .requestMatchers(BrowserSecurity.SIGN_IN, OneTimeLinks.PAGE + "/**", "/.well-known/**")
                        .permitAll()
                        .anyRequest()
                        .authenticated())
                .build();
    }
}
