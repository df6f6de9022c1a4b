package dev.sepia.activities.tofu;

import dev.sepia.core.source.GitCredential;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What {@code tofu init} alone gets, to download private child modules and providers.
 *
 * @param registryTokens by host, with the port if it is not 443
 */
public record InitCredentials(List<GitCredential> git, Map<String, String> registryTokens) {
    public static final InitCredentials NONE = new InitCredentials(List.of(), Map.of());

    /** The Git credentials of one kind, the most specific first. */
    <T extends GitCredential> List<T> git(Class<T> kind) {
        return git.stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .sorted(Comparator.comparingInt(
                        credential -> -credential.urlPrefix().segments().size()))
                .toList();
    }

    Stream<String> secrets() {
        return Stream.concat(registryTokens.values().stream(), git.stream().map(credential -> switch (credential) {
            case GitCredential.Https https -> https.token();
            case GitCredential.Ssh ssh -> ssh.privateKey();
        }));
    }

    @Override
    public String toString() {
        return "InitCredentials[git=" + git + ", registries=" + registryTokens.keySet() + "]";
    }
}
