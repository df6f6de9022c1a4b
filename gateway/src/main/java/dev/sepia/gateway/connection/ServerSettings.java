package dev.sepia.gateway.connection;

import dev.sepia.core.error.ErrorCode;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an admin says about a server. What is left out is found out, or stays as it was.
 *
 * @param client an OAuth client that the admin has registered by hand
 * @param register whether to register a new client dynamically, even if there is another way
 */
public record ServerSettings(
        @Nullable String url,
        @Nullable AuthenticationKind authentication,
        @Nullable StoredHeader header,
        @Nullable GivenClient client,
        boolean register) {

    public record GivenClient(@Nullable String id, @Nullable String secret) {
        @Override
        public String toString() {
            return String.valueOf(id);
        }
    }

    /** The way to authenticate that the settings name or imply. */
    Optional<AuthenticationKind> kind() {
        Set<AuthenticationKind> kinds = EnumSet.noneOf(AuthenticationKind.class);
        Optional.ofNullable(authentication).ifPresent(kinds::add);
        if (header != null) {
            kinds.add(AuthenticationKind.HEADER);
        }
        if (client != null || register) {
            kinds.add(AuthenticationKind.OAUTH);
        }
        if (kinds.size() > 1 || (client != null && register)) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "Give one way to authenticate: none, a header, an OAuth client, or a new registration.");
        }
        return kinds.stream().findFirst();
    }
}
