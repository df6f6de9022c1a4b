package dev.sepia.gateway.upstream;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the gateway presents to one server on one caller's behalf. It is never the caller's own credential. */
@FunctionalInterface
public interface Credentials {
    Credentials NONE = Map::of;

    /**
     * Asked for each HTTP request, from any thread.
     *
     * @throws ServerFailure with words that tell the caller what to do, such as to sign in to the server
     */
    Map<String, String> headers() throws ServerFailure;

    /** Returns true to have the request sent once more, with the headers as they are then. */
    default boolean renew(Refusal refusal) throws ServerFailure {
        return false;
    }

    /**
     * A server's 401 or 403.
     *
     * @param challenge its {@code WWW-Authenticate} header
     */
    record Refusal(int status, @Nullable String challenge, Map<String, String> presented) {
        @Override
        public String toString() {
            return "HTTP " + status;
        }
    }
}
