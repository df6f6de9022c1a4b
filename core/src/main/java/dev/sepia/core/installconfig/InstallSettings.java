package dev.sepia.core.installconfig;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.blueprint.InterfaceBlueprint;
import dev.sepia.core.capsule.RunnerProfile;
import dev.sepia.core.output.OutputAllowlist;
import dev.sepia.core.source.GitRef;
import dev.sepia.core.storage.StoredAsJson;
import java.util.List;

/**
 * The part of an InstallConfig that is not secret.
 *
 * @param startEmpty the installer knows that the module keeps state elsewhere, and chooses to start without it
 * @param allowedRefs the refs that a member may plan while the Capsule has credentials or a wider runner profile
 */
public record InstallSettings(
        List<InterfaceBlueprint> interfaceBlueprints,
        OutputAllowlist outputAllowlist,
        RunnerProfile runnerProfile,
        boolean startEmpty,
        List<GitRef> allowedRefs)
        implements StoredAsJson {
    public static final InstallSettings DEFAULT =
            new InstallSettings(List.of(), OutputAllowlist.NONE, RunnerProfile.SANDBOX, false, List.of());

    public InstallSettings with(SettingsPatch patch) {
        return new InstallSettings(
                requireNonNullElse(patch.interfaceBlueprints(), interfaceBlueprints),
                requireNonNullElse(patch.outputAllowlist(), outputAllowlist),
                requireNonNullElse(patch.runnerProfile(), runnerProfile),
                requireNonNullElse(patch.startEmpty(), startEmpty),
                requireNonNullElse(patch.allowedRefs(), allowedRefs));
    }
}
