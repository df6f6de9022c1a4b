package dev.sepia.core.installconfig;

import dev.sepia.core.blueprint.InterfaceBlueprint;
import dev.sepia.core.capsule.RunnerProfile;
import dev.sepia.core.output.OutputAllowlist;
import dev.sepia.core.source.GitRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Each field that is present replaces that setting whole. */
public record SettingsPatch(
        @Nullable List<InterfaceBlueprint> interfaceBlueprints,
        @Nullable OutputAllowlist outputAllowlist,
        @Nullable RunnerProfile runnerProfile,
        @Nullable Boolean startEmpty,
        @Nullable List<GitRef> allowedRefs) {
    public static final SettingsPatch NONE = new SettingsPatch(null, null, null, null, null);
}
