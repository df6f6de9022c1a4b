package dev.sepia.core.credential;

import static java.util.Objects.requireNonNull;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.sealing.Vault;
import dev.sepia.core.source.GitCredential;
import dev.sepia.core.source.GitUrl;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** Unseals a Workspace's Git credentials and registry tokens, for a worker. Each is presented only within its scope. */
@Service
public class DownloadCredentials {
    private final ProviderConnectionRepository connections;
    private final Vault vault;

    DownloadCredentials(ProviderConnectionRepository connections, Vault vault) {
        this.connections = connections;
        this.vault = vault;
    }

    public List<GitCredential> git(WorkspaceId workspace) {
        return gitConnections(workspace)
                .flatMap(connection -> open(connection).map(connection.purpose()::git).stream())
                .toList();
    }

    /** The tokens by host. */
    public Map<String, String> registryTokens(WorkspaceId workspace) {
        Map<String, String> tokens = new HashMap<>();
        for (ProviderConnection connection : connections.forDownloads(workspace)) {
            Purpose purpose = connection.purpose();
            if (purpose.kind() == Purpose.Kind.REGISTRY) {
                open(connection).ifPresent(material -> tokens.put(purpose.host(), purpose.registryToken(material)));
            }
        }
        return tokens;
    }

    void requireChosen(WorkspaceId workspace, GitUrl url, ProviderConnectionId expected) {
        Optional<ProviderConnectionId> chosen = url.closestOf(gitConnections(workspace), DownloadCredentials::prefixOf)
                .map(ProviderConnection::id);
        if (!chosen.equals(Optional.of(expected))) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "A Git credential is chosen by its URL prefix, and %s would get %s. Leave authConnectionId out, or store one for this URL."
                            .formatted(
                                    url, chosen.map(ProviderConnectionId::value).orElse("none")));
        }
    }

    private Stream<ProviderConnection> gitConnections(WorkspaceId workspace) {
        return connections.forDownloads(workspace).stream()
                .filter(connection -> connection.purpose().kind() != Purpose.Kind.REGISTRY);
    }

    /** Empty if it was revoked a moment ago. */
    private Optional<Material> open(ProviderConnection connection) {
        return vault.find(connection.sealedName(), Material.class);
    }

    private static GitUrl prefixOf(ProviderConnection connection) {
        return requireNonNull(connection.purpose().scope());
    }
}
