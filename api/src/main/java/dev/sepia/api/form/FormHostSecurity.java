package dev.sepia.api.form;

import dev.sepia.api.security.BearerSecurity;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;

/** Keeps a host's routes out of the chain that looks for a Principal. Their services cannot be called without a host's token. */
@Configuration(proxyBeanMethods = false)
class FormHostSecurity {
    static final String ROOT = "/api/v1/form-host";

    @Bean
    @Order(0)
    SecurityFilterChain formHostRoutes(HttpSecurity http) {
        return BearerSecurity.stateless(http).securityMatcher(ROOT + "/**").build();
    }
}
