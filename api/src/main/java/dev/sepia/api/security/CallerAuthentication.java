package dev.sepia.api.security;

import dev.sepia.core.access.Caller;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.AbstractAuthenticationToken;

/** A {@link Caller} as Spring Security carries it. */
public final class CallerAuthentication extends AbstractAuthenticationToken {
    private final transient Caller caller;
    private final transient Supplier<Caller> refresher;

    CallerAuthentication(Caller caller, Supplier<Caller> refresher) {
        super(List.of());
        this.caller = caller;
        this.refresher = refresher;
        setAuthenticated(true);
    }

    public static Caller callerOf(HttpServletRequest request) {
        return of(request).caller;
    }

    /** Checks the credential again, for a reply that outlives the moment of its request. */
    public static Caller refreshedCallerOf(HttpServletRequest request) {
        return of(request).refresher.get();
    }

    /** For a page that is open to anyone. */
    public static Optional<Caller> visitorOf(HttpServletRequest request) {
        return request.getUserPrincipal() instanceof CallerAuthentication known
                ? Optional.of(known.caller)
                : Optional.empty();
    }

    @Override
    public String getName() {
        return caller.principalId().value();
    }

    @Override
    public Caller getPrincipal() {
        return caller;
    }

    @Override
    public @Nullable Object getCredentials() {
        return null;
    }

    private static CallerAuthentication of(HttpServletRequest request) {
        if (request.getUserPrincipal() instanceof CallerAuthentication authentication) {
            return authentication;
        }
        throw BearerSecurity.unauthenticated();
    }
}
