package dev.sepia.api.security;

import dev.sepia.core.installation.Issuer;
import dev.sepia.core.sealing.SealedText;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URI;
import java.util.List;
import org.springframework.session.web.http.CookieSerializer;
import org.springframework.session.web.http.DefaultCookieSerializer;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.annotation.CookieValue;

/** The session's cookie. It holds the session's id sealed, so a copy of the database signs nobody in. */
@Component
class SessionCookie implements CookieSerializer {
    private static final String PURPOSE = "session cookie";

    private final DefaultCookieSerializer cookie = new DefaultCookieSerializer();
    private final SealedText sealing;

    SessionCookie(Issuer issuer, SealedText sealing) {
        this.sealing = sealing;
        URI origin = URI.create(issuer.url().orElse("https://unnamed"));
        boolean secure = origin.getScheme().equals("https");
        // The prefix keeps a Capsule on a neighbouring hostname from planting one. On loopback, all ports share
        // cookies.
        cookie.setCookieName(secure ? "__Host-sepia" : "sepia-" + origin.getPort());
        cookie.setUseSecureCookie(secure);
        cookie.setCookiePath("/");
        cookie.setSameSite("Lax");
        cookie.setUseBase64Encoding(false);
    }

    @Override
    public void writeCookieValue(CookieValue value) {
        String id = value.getCookieValue();
        cookie.writeCookieValue(
                id.isEmpty()
                        ? value
                        : new CookieValue(value.getRequest(), value.getResponse(), sealing.seal(PURPOSE, id)));
    }

    @Override
    public List<String> readCookieValues(HttpServletRequest request) {
        return cookie.readCookieValues(request).stream()
                .flatMap(value -> sealing.open(PURPOSE, value).stream())
                .toList();
    }
}
