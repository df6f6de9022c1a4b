package dev.sepia.activities.tofu;

import dev.sepia.core.capsule.RunnerProfile;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a Run may reach.
 *
 * @param cacheScope Runs of the same scope share downloaded providers
 * @param secrets values to mask, beside the credentials themselves
 */
public record RunAccess(
        RunnerProfile profile,
        String cacheScope,
        ProviderCredentials providerCredentials,
        InitCredentials initCredentials,
        Set<String> secrets) {

    /** For commands that only read files. */
    public static RunAccess withoutCredentials(RunnerProfile profile, Set<String> secrets) {
        return new RunAccess(profile, "", ProviderCredentials.NONE, InitCredentials.NONE, secrets);
    }

    public Set<String> allSecrets() {
        return Stream.of(secrets.stream(), providerCredentials.secrets().stream(), initCredentials.secrets())
                .flatMap(Function.identity())
                .collect(Collectors.toSet());
    }

    @Override
    public String toString() {
        return "RunAccess[profile=" + profile + ", cacheScope=" + cacheScope + "]";
    }
}
