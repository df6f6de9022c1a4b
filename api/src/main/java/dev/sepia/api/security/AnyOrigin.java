package dev.sepia.api.security;

import org.springframework.web.cors.CorsConfiguration;

/** CORS for the endpoints that an OAuth client in a web page must reach. */
public final class AnyOrigin {
    private AnyOrigin() {}

    public static CorsConfiguration withoutCookies() {
        return new CorsConfiguration().applyPermitDefaultValues();
    }
}
