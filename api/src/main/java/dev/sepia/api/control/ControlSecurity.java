package dev.sepia.api.control;

import dev.sepia.api.security.BearerSecurity;
import dev.sepia.api.web.Requests;
import dev.sepia.core.declaration.Profile;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installation.ControlMcp;
import dev.sepia.core.installation.Issuer;
import dev.sepia.core.token.InterfaceTokens;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;

/** The control MCP is a Capsule's server like any other: it takes an Interface token for its own URL, and nothing else. */
@Configuration(proxyBeanMethods = false)
class ControlSecurity {
    private final InterfaceTokens tokens;
    private final Issuer issuer;

    ControlSecurity(InterfaceTokens tokens, Issuer issuer) {
        this.tokens = tokens;
        this.issuer = issuer;
    }

    /** Keeps Sepia's other credentials from authenticating here. */
    @Bean
    @Order(0)
    SecurityFilterChain interfaceTokensOnly(HttpSecurity http) {
        return BearerSecurity.stateless(http).securityMatcher(ControlMcp.PATH).build();
    }

    Optional<InterfaceTokens.Valid> tokenOf(HttpServletRequest request) {
        return Requests.bearer(request)
                .flatMap(bearer -> issuer.url().flatMap(url -> tokens.validate(bearer, url + ControlMcp.PATH)))
                .filter(valid -> valid.token().grant().permission().equals(Profile.MCP_SERVER.permission()));
    }

    static SepiaException unauthenticated() {
        return ErrorCode.UNAUTHENTICATED.exception(
                "Send a current Interface token for this URL with the permission mcp.invoke, or connect to the Workspace's gateway instead.");
    }
}
