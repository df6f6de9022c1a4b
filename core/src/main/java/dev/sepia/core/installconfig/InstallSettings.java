package dev.sepia.core.installconfig;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.blueprint.InterfaceBlueprint;
import dev.sepia.core.capsule.RunnerProfile;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.output.OutputAllowlist;
import dev.sepia.core.source.GitRef;
import dev.sepia.core.storage.StoredAsJson;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The part of an InstallConfig that is not secret.
 *
 * @param interfaceBlueprints the manifest's among them, as in {@code outputAllowlist}
 * @param startEmpty the installer knows that the module keeps state elsewhere, and chooses to start without it
 * @param allowedRefs the refs that a member may plan while the Capsule has credentials or a wider runner profile
 * @param installContextVariableMapping what Sepia gives to each of these variables
 * @param consumeChoices which Interface each {@code interface.consume} of the manifest means, by its key
 * @param manifest written only by a plan
 */
public record InstallSettings(
        List<InterfaceBlueprint> interfaceBlueprints,
        OutputAllowlist outputAllowlist,
        RunnerProfile runnerProfile,
        boolean startEmpty,
        List<GitRef> allowedRefs,
        Map<String, InstallContext> installContextVariableMapping,
        Display display,
        Map<String, InterfaceId> consumeChoices,
        boolean ignoreManifest,
        @Nullable AdoptedManifest manifest)
        implements StoredAsJson {

    public static final InstallSettings DEFAULT = new InstallSettings(
            List.of(),
            OutputAllowlist.NONE,
            RunnerProfile.SANDBOX,
            false,
            List.of(),
            Map.of(),
            Display.NONE,
            Map.of(),
            false,
            null);

    public InstallSettings with(SettingsPatch patch) {
        return with(patch, merge().with(patch));
    }

    /** Puts what one commit's manifest proposes in place of what the last one did. */
    public InstallSettings adopt(AdoptedManifest next, List<InterfaceBlueprint> offered, OutputAllowlist mapped) {
        return with(SettingsPatch.NONE, merge().withoutManifest().adopt(next, offered, mapped));
    }

    public InstallSettings withoutManifest() {
        return with(SettingsPatch.NONE, merge().withoutManifest());
    }

    public List<Consumption> consumes() {
        return manifest == null ? List.of() : manifest.consumes();
    }

    /** Whether the repository asks for a binding or a sign-in. */
    public boolean asksForAccess() {
        return manifest != null && manifest.asksForAccess();
    }

    private ManifestMerge merge() {
        return new ManifestMerge(interfaceBlueprints, outputAllowlist, manifest);
    }

    private InstallSettings with(SettingsPatch patch, ManifestMerge merged) {
        return new InstallSettings(
                merged.blueprints(),
                merged.allowlist(),
                requireNonNullElse(patch.runnerProfile(), runnerProfile),
                requireNonNullElse(patch.startEmpty(), startEmpty),
                requireNonNullElse(patch.allowedRefs(), allowedRefs),
                requireNonNullElse(patch.installContextVariableMapping(), installContextVariableMapping),
                requireNonNullElse(patch.display(), display),
                requireNonNullElse(patch.consumeChoices(), consumeChoices),
                requireNonNullElse(patch.ignoreManifest(), ignoreManifest),
                merged.manifest());
    }
}
