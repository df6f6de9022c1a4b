package dev.sepia.core.installconfig;

import dev.sepia.core.blueprint.InterfaceBlueprint;
import dev.sepia.core.capsule.RunnerProfile;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.json.Fields;
import dev.sepia.core.output.OutputAllowlist;
import dev.sepia.core.source.GitRef;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Each field that is present replaces that setting whole. */
public record SettingsPatch(
        @Nullable List<InterfaceBlueprint> interfaceBlueprints,
        @Nullable OutputAllowlist outputAllowlist,
        @Nullable RunnerProfile runnerProfile,
        @Nullable Boolean startEmpty,
        @Nullable List<GitRef> allowedRefs,
        @Nullable Map<String, InstallContext> installContextVariableMapping,
        @Nullable Display display,
        @Nullable Map<String, InterfaceId> consumeChoices,
        @Nullable Boolean ignoreManifest) {
    private static final int MAXIMUM_ENTRIES = 64;

    public static final SettingsPatch NONE = new SettingsPatch(null, null, null, null, null, null, null, null, null);

    public SettingsPatch {
        if (installContextVariableMapping != null) {
            checkEntries("installContextVariableMapping", installContextVariableMapping);
            installContextVariableMapping.keySet().forEach(VariablesPatch::requireName);
        }
        if (consumeChoices != null) {
            checkEntries("consumeChoices", consumeChoices);
        }
    }

    /** The settings that only an admin or an operator may choose. */
    public static SettingsPatch privilegesOf(InstallSettings settings) {
        return new SettingsPatch(
                null, null, settings.runnerProfile(), null, settings.allowedRefs(), null, null, null, null);
    }

    SettingsPatch with(List<InterfaceBlueprint> accepted) {
        return new SettingsPatch(
                accepted,
                outputAllowlist,
                runnerProfile,
                startEmpty,
                allowedRefs,
                installContextVariableMapping,
                display,
                consumeChoices,
                ignoreManifest);
    }

    private static void checkEntries(String field, Map<String, ?> entries) {
        Fields.atMost(field, entries.keySet(), MAXIMUM_ENTRIES);
        entries.forEach(
                (key, value) -> Fields.required(field + "." + Fields.token("Each key of " + field, key), value));
    }
}
