package dev.sepia.gateway.endpoint;

import dev.sepia.core.access.Caller;
import jakarta.servlet.http.HttpServletRequest;

/** Checks a request's credential again, for a stream that outlives the moment of its request. */
@FunctionalInterface
public interface Reauthentication {
    /** Throws once the credential has expired or been revoked. */
    Caller callerOf(HttpServletRequest request);
}
