package dev.sepia.gateway.connection;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.json.Fields;
import dev.sepia.gateway.connection.oauth.Challenge;
import dev.sepia.gateway.connection.oauth.ClientRegistrations;
import dev.sepia.gateway.connection.oauth.Discovered;
import dev.sepia.gateway.connection.oauth.OAuthClient;
import dev.sepia.gateway.connection.oauth.ProviderDiscovery;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Service;

/** Turns an admin's settings into a way in that works. It uses the network, so it runs outside any transaction. */
@Service
public class Targets {
    private final ServerUrls urls;
    private final ServerProbe probe;
    private final ProviderDiscovery discovery;
    private final ClientRegistrations registrations;
    private final ConnectionVault vault;

    Targets(
            ServerUrls urls,
            ServerProbe probe,
            ProviderDiscovery discovery,
            ClientRegistrations registrations,
            ConnectionVault vault) {
        this.urls = urls;
        this.probe = probe;
        this.discovery = discovery;
        this.registrations = registrations;
        this.vault = vault;
    }

    public Target find(Caller caller, WorkspaceId workspace, ServerSettings settings) {
        caller.requireToChangeInterfaces(workspace);
        return find(urls.checked(settings.url()), settings, Optional.empty());
    }

    Target findAgain(Connection earlier, ServerSettings settings) {
        return find(
                settings.url() == null ? earlier.url() : urls.checked(settings.url()), settings, Optional.of(earlier));
    }

    private Target find(URI url, ServerSettings settings, Optional<Connection> earlier) {
        AuthenticationKind kind = settings.kind()
                .or(() -> earlier.map(Connection::authentication).filter(before -> before != AuthenticationKind.NONE))
                .orElse(null);
        if (kind == AuthenticationKind.HEADER) {
            return withHeader(url, Optional.ofNullable(settings.header()).orElseGet(() -> keptHeader(url, earlier)));
        }
        Optional<Challenge> challenge = probe.knock(url, Map.of());
        Optional<Discovered> server =
                kind == AuthenticationKind.NONE ? Optional.empty() : discovery.discover(url, challenge);
        if (server.isPresent()) {
            ClientRegistrations.Registered registered = register(server.get(), settings, earlier);
            return new Target(url, null, registered.client(), registered.secret());
        }
        if (kind == AuthenticationKind.OAUTH) {
            throw unusable("The server at %s publishes no OAuth metadata.".formatted(url));
        }
        if (challenge.isPresent()) {
            throw unusable(
                    "The server at %s wants credentials. If it takes a key, give that as a header.".formatted(url));
        }
        return new Target(url, null, null, null);
    }

    private Target withHeader(URI url, StoredHeader header) {
        String name = header.checkedName();
        String value = header.checkedValue();
        if (probe.knock(url, Map.of(name, value)).isPresent()) {
            boolean bare = name.equalsIgnoreCase("Authorization") && !value.contains(" ");
            throw unusable("The server at %s does not accept this %s header. %s"
                    .formatted(url, name, bare ? "Many want \"Bearer \" before a token." : "Check the key."));
        }
        return new Target(url, name, null, value);
    }

    private StoredHeader keptHeader(URI url, Optional<Connection> earlier) {
        return earlier.filter(
                        before -> before.headerName() != null && before.url().equals(url))
                .map(before -> new StoredHeader(before.headerName(), vault.secretOf(before)))
                .orElseThrow(() -> ErrorCode.INVALID_ARGUMENT.exception(
                        "header is required. Sepia sends a stored one only to the URL that it was given for."));
    }

    private ClientRegistrations.Registered register(
            Discovered server, ServerSettings settings, Optional<Connection> earlier) {
        ServerSettings.GivenClient given = settings.client();
        if (given != null) {
            String secret = given.secret() == null
                    ? null
                    : Fields.text("client.secret", given.secret().strip(), Fields.MAXIMUM_TEXT);
            return registrations.given(
                    server, Fields.required("client.id", given.id()).strip(), secret);
        }
        if (settings.register()) {
            return registrations.dynamically(server);
        }
        OAuthClient kept = earlier.map(Connection::oauth).orElse(null);
        if (kept != null && kept.provider().isSameServerAs(server.provider()) && registrations.isCurrent(kept)) {
            return new ClientRegistrations.Registered(
                    kept.at(server.provider()),
                    vault.clientOf(earlier.orElseThrow()).secret());
        }
        return registrations.automatically(server);
    }

    private static SepiaException unusable(String message) {
        return ErrorCode.FAILED_PRECONDITION.exception("server_unusable", message);
    }
}
