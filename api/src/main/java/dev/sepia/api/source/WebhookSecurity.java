package dev.sepia.api.source;

import dev.sepia.api.security.BearerSecurity;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;

/** A Git host has no token and no cookie. The ledger checks its signature. */
@Configuration(proxyBeanMethods = false)
class WebhookSecurity {
    @Bean
    @Order(0)
    SecurityFilterChain webhookDeliveries(HttpSecurity http) {
        return BearerSecurity.stateless(http)
                .securityMatcher(WebhookController.DELIVERIES)
                .authorizeHttpRequests(routes -> routes.anyRequest().permitAll())
                .build();
    }
}
