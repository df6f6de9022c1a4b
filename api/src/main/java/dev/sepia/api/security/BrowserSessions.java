package dev.sepia.api.security;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Callers;
import dev.sepia.core.access.Credential;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.sealing.SealedText;
import dev.sepia.core.storage.Identifier;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.session.FindByIndexNameSessionRepository;
import org.springframework.stereotype.Component;

/** Signs browsers in and out. A session holds only who the person is: what they may do is read for each request. */
@Component
public class BrowserSessions {
    private static final Duration IDLE_LIMIT = Duration.ofHours(12);
    private static final Duration LIFETIME = Duration.ofDays(7);
    private static final String PRINCIPAL = FindByIndexNameSessionRepository.PRINCIPAL_NAME_INDEX_NAME;
    private static final String CREDENTIAL = "credential";
    private static final String DESTINATION = "destination";

    private final Callers callers;
    private final SealedText sealing;

    BrowserSessions(Callers callers, SealedText sealing) {
        this.callers = callers;
        this.sealing = sealing;
    }

    /** Starts a new session, as someone else may know the present one. Returns where the person was heading. */
    public String begin(HttpServletRequest request, PrincipalId person) {
        String destination = take(request, DESTINATION).orElse("/");
        end(request);
        HttpSession session = request.getSession();
        session.setMaxInactiveInterval(Math.toIntExact(IDLE_LIMIT.toSeconds()));
        session.setAttribute(PRINCIPAL, person.value());
        session.setAttribute(CREDENTIAL, Identifier.next("session"));
        return destination;
    }

    public void end(HttpServletRequest request) {
        Optional.ofNullable(request.getSession(false)).ifPresent(HttpSession::invalidate);
    }

    /** Makes the next sign-in lead back to this request's page. */
    public void returnHere(HttpServletRequest request) {
        String query = request.getQueryString();
        keep(request, DESTINATION, request.getRequestURI() + (query == null ? "" : "?" + query));
    }

    /** Keeps a text for a later request of this browser. It is sealed, as a URL can hold a one-time secret. */
    public void keep(HttpServletRequest request, String name, String text) {
        request.getSession().setAttribute(name, sealing.seal(name, text));
    }

    public Optional<String> take(HttpServletRequest request, String name) {
        HttpSession session = request.getSession(false);
        if (session != null && session.getAttribute(name) instanceof String sealed) {
            session.removeAttribute(name);
            return sealing.open(name, sealed);
        }
        return Optional.empty();
    }

    Optional<CallerAuthentication> authenticate(HttpServletRequest request) {
        HttpSession session = request.getSession(false);
        if (session != null
                && session.getAttribute(PRINCIPAL) instanceof String person
                && session.getAttribute(CREDENTIAL) instanceof String id
                && Instant.ofEpochMilli(session.getCreationTime())
                        .plus(LIFETIME)
                        .isAfter(Instant.now())) {
            Supplier<Optional<Caller>> current =
                    () -> callers.ofPrincipal(new PrincipalId(person), Credential.Kind.BROWSER_SESSION, id);
            return current.get()
                    .map(caller -> new CallerAuthentication(
                            caller, () -> current.get().orElseThrow(BearerSecurity::unauthenticated)));
        }
        return Optional.empty();
    }
}
