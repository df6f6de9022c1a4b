package dev.sepia.api.security;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.api.page.Pages;
import dev.sepia.core.error.ErrorCode;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.security.web.context.RequestAttributeSecurityContextRepository;
import org.springframework.security.web.header.HeaderWriterFilter;
import org.springframework.security.web.header.writers.ReferrerPolicyHeaderWriter;
import org.springframework.stereotype.Component;

/** What every filter chain that serves pages has: the session's Caller, CSRF protection and a strict content policy. */
@Component
public class BrowserSecurity {
    public static final String SIGN_IN = "/sign-in";

    /**
     * Images from elsewhere are the icons of apps. It has no form-action, which browsers also apply to the redirect that
     * takes a person back to an app.
     */
    private static final String CONTENT_POLICY = "default-src 'none'; style-src 'self'; script-src 'self';"
            + " img-src 'self' data: https:; connect-src 'self'; base-uri 'none'; frame-ancestors 'none'";

    private final BrowserSessions sessions;
    private final Pages pages;

    BrowserSecurity(BrowserSessions sessions, Pages pages) {
        this.sessions = sessions;
        this.pages = pages;
    }

    public HttpSecurity applyTo(HttpSecurity http) {
        return http.securityContext(
                        context -> context.securityContextRepository(new RequestAttributeSecurityContextRepository()))
                .addFilterAfter(sessionCaller(), HeaderWriterFilter.class)
                .headers(headers -> headers.contentSecurityPolicy(policy -> policy.policyDirectives(CONTENT_POLICY))
                        .referrerPolicy(
                                referrer -> referrer.policy(ReferrerPolicyHeaderWriter.ReferrerPolicy.SAME_ORIGIN)))
                .exceptionHandling(handling -> handling.authenticationEntryPoint(
                                (request, response, _) -> askToSignIn(request, response))
                        .accessDeniedHandler((request, response, _) -> pages.writeFailure(
                                request,
                                response,
                                ErrorCode.FORBIDDEN.exception(
                                        "This form has expired. Go back, reload the page, and try again."))))
                .logout(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable);
    }

    public void askToSignIn(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (request.getHeader("HX-Request") != null) {
            // htmx would put the sign-in page where it expected a part of another.
            response.setHeader("HX-Refresh", "true");
            response.setStatus(HttpServletResponse.SC_UNAUTHORIZED);
            return;
        }
        // A browser also asks for icons and the like, which nobody wants to be taken to.
        boolean isPage = requireNonNullElse(request.getHeader("Sec-Fetch-Dest"), "document")
                .equals("document");
        if (isPage && request.getMethod().equals("GET")) {
            sessions.returnHere(request);
        }
        response.sendRedirect(SIGN_IN);
    }

    /** It also shows the failures of the filters after it, which no controller advice sees. */
    private Filter sessionCaller() {
        return (anyRequest, anyResponse, chain) -> {
            var request = (HttpServletRequest) anyRequest;
            try {
                sessions.authenticate(request)
                        .ifPresent(caller -> SecurityContextHolder.setContext(new SecurityContextImpl(caller)));
                chain.doFilter(request, anyResponse);
            } catch (RuntimeException failure) {
                pages.writeFailure(request, (HttpServletResponse) anyResponse, failure);
            }
        };
    }
}
