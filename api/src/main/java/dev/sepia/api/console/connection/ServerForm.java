package dev.sepia.api.console.connection;

import dev.sepia.gateway.connection.AuthenticationKind;
import dev.sepia.gateway.connection.ServerSettings;
import dev.sepia.gateway.connection.StoredHeader;
import org.jspecify.annotations.Nullable;

/** The fields that say where a server is and how to authenticate. A blank one counts as left out. */
record ServerForm(
        @Nullable String url,
        @Nullable AuthenticationKind authentication,
        @Nullable String headerName,
        @Nullable String headerValue,
        @Nullable String clientId,
        @Nullable String clientSecret,
        @Nullable String register) {
    ServerSettings settings() {
        return new ServerSettings(
                given(url),
                authentication,
                given(headerValue) == null ? null : new StoredHeader(given(headerName), headerValue),
                given(clientId) == null && given(clientSecret) == null
                        ? null
                        : new ServerSettings.GivenClient(given(clientId), given(clientSecret)),
                register != null);
    }

    @Override
    public String toString() {
        return "ServerForm";
    }

    private static @Nullable String given(@Nullable String field) {
        return field == null || field.isBlank() ? null : field;
    }
}
