package dev.sepia.gateway.connection.oauth;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.hc.client5.http.auth.ChallengeType;
import org.apache.hc.client5.http.impl.auth.AuthChallengeParser;
import org.apache.hc.core5.http.message.ParserCursor;
import org.jspecify.annotations.Nullable;

/** The parameters of a server's {@code WWW-Authenticate: Bearer} header. */
public record Challenge(Map<String, String> parameters) {
    public static Challenge parse(@Nullable String header) {
        String text = requireNonNullElse(header, "");
        Map<String, String> parameters = new HashMap<>();
        try {
            AuthChallengeParser.INSTANCE.parse(ChallengeType.TARGET, text, new ParserCursor(0, text.length())).stream()
                    .filter(offer -> offer.getSchemeName().equalsIgnoreCase("Bearer") && offer.getParams() != null)
                    .flatMap(offer -> offer.getParams().stream())
                    .forEach(pair -> parameters.putIfAbsent(
                            pair.getName().toLowerCase(Locale.ROOT), requireNonNullElse(pair.getValue(), "")));
        } catch (org.apache.hc.core5.http.ParseException _) {
            // The well-known addresses say as much as a challenge would.
        }
        return new Challenge(parameters);
    }

    public ScopeSet scopes() {
        return ScopeSet.parse(parameters.getOrDefault("scope", ""));
    }

    public boolean wantsMoreScopes() {
        return "insufficient_scope".equals(parameters.get("error"));
    }

    Optional<String> metadataUrl() {
        return Optional.ofNullable(parameters.get("resource_metadata"));
    }
}
