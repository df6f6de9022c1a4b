package dev.sepia.core.installconfig;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a plan took from the repository's manifest. Its Interfaces and Outputs are merged into the settings.
 *
 * @param interfaceKeys the blueprints that came from it, and which the next commit's manifest therefore replaces
 * @param outputNames the same for the allowlist
 * @param secretVariables masked like sensitive variables, whatever the module says
 * @param asksForAccess whether it asks for a binding or a sign-in, which only a person may approve
 */
public record AdoptedManifest(
        String apiVersion,
        String digest,
        List<String> interfaceKeys,
        List<String> outputNames,
        List<String> secretVariables,
        boolean asksForAccess,
        List<Consumption> consumes,
        @Nullable SignIn signIn,
        @Nullable SourceBuild sourceBuild) {

    /** The OpenID Connect client that the app has once the plan is applied. */
    public record SignIn(String redirectUri, List<String> scopes) {}

    AdoptedManifest owning(List<String> keys, List<String> outputs) {
        return new AdoptedManifest(
                apiVersion, digest, keys, outputs, secretVariables, asksForAccess, consumes, signIn, sourceBuild);
    }
}
