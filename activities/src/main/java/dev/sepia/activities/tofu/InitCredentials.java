package dev.sepia.activities.tofu;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** What {@code tofu init} alone gets, to download private child modules and providers. */
public record InitCredentials(List<Https> https, List<Ssh> ssh, Map<String, String> registryTokens) {
    public static final InitCredentials NONE = new InitCredentials(List.of(), List.of(), Map.of());

    public record Https(String urlPrefix, String username, String password) {
        @Override
        public String toString() {
            return "Https[" + urlPrefix + "]";
        }
    }

    /** @param urlPrefix as {@code ssh://[user@]host[:port]/path} or {@code [user@]host:path} */
    public record Ssh(String urlPrefix, String privateKey, String knownHosts) {
        @Override
        public String toString() {
            return "Ssh[" + urlPrefix + "]";
        }
    }

    Stream<String> secrets() {
        return Stream.of(
                        https.stream().map(Https::password),
                        ssh.stream().map(Ssh::privateKey),
                        registryTokens.values().stream())
                .flatMap(Function.identity());
    }

    @Override
    public String toString() {
        return "InitCredentials[https=" + https + ", ssh=" + ssh + ", registries=" + registryTokens.keySet() + "]";
    }
}
