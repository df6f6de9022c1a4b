package dev.sepia.activities.tofu;

import dev.sepia.activities.sandbox.RunDirectory;
import dev.sepia.activities.sandbox.UntrustedFiles;
import dev.sepia.core.capsule.RunnerProfile;
import dev.sepia.core.credential.Material;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What plan and apply get to reach a cloud.
 *
 * @param secrets the text to mask on their account
 */
public record ProviderCredentials(List<Material> materials, Set<String> secrets) {
    public static final ProviderCredentials NONE = new ProviderCredentials(List.of(), Set.of());

    /** Writes the files, and returns the environment. */
    Map<String, String> install(RunDirectory run, RunnerProfile profile) {
        Map<String, String> environment = new HashMap<>();
        for (Material material : materials) {
            environment.putAll(material.values());
            for (Material.File file : material.files()) {
                Path path = folder(run).resolve(file.path());
                UntrustedFiles.write(path, file.content());
                if (file.envName() != null) {
                    environment.put(file.envName(), run.seenFrom(profile, path));
                }
            }
        }
        return environment;
    }

    static void remove(RunDirectory run) {
        UntrustedFiles.delete(folder(run));
    }

    @Override
    public String toString() {
        return "ProviderCredentials" + materials;
    }

    private static Path folder(RunDirectory run) {
        return run.given().resolve("credentials");
    }
}
