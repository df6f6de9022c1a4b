package dev.sepia.gateway.connection.oauth;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.OAuth2Error;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;

/** Failures that repeat nothing of a server's reply but a short error code, since a reply may quote a token. */
public final class OAuthFailures {
    /** The reason when the authorization server no longer honours a code or a refresh token. */
    public static final String GRANT_ENDED = "oauth_grant_ended";

    private OAuthFailures() {}

    static SepiaException unusable(String message) {
        return ErrorCode.FAILED_PRECONDITION.exception("oauth_unusable", message);
    }

    /** {@code what} completes "The authorization server refused ...". */
    static SepiaException refused(String what, ErrorObject error) {
        String code = requireNonNullElse(error.getCode(), "");
        String message = "The authorization server refused %s (%s)."
                .formatted(what, code.matches("[a-z_]{1,40}") ? code : "HTTP " + error.getHTTPStatusCode());
        return switch (code) {
            case OAuth2Error.INVALID_GRANT_CODE -> ErrorCode.FAILED_PRECONDITION.exception(GRANT_ENDED, message);
            case OAuth2Error.INVALID_CLIENT_CODE ->
                unusable(message + " An admin can give Sepia another client with `sepia connections update`.");
            default -> unusable(message);
        };
    }
}
