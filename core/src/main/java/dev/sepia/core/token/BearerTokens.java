package dev.sepia.core.token;

import dev.sepia.core.access.Caller;
import dev.sepia.core.interfaces.AuthorisedInterface;

/** Gives the gateway a credential for a server, in place of the caller's own. */
public interface BearerTokens {
    /**
     * A bearer token with at least 20 seconds left. One token serves several calls, so authorise each call first and
     * keep none. Throws {@code not_found} if the binding is no longer Ready for this revision with {@code oauth2}.
     */
    String bearerFor(Caller caller, AuthorisedInterface target, String permission);
}
