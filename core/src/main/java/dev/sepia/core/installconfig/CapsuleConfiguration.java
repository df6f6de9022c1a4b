package dev.sepia.core.installconfig;

import org.jspecify.annotations.Nullable;

/**
 * Everything but code and state that a plan starts from.
 *
 * @param providerLock the provider versions that the last apply used
 */
public record CapsuleConfiguration(
        InstallSettings settings,
        Variables variables,
        @Nullable String providerLock) {
    public static final CapsuleConfiguration DEFAULT =
            new CapsuleConfiguration(InstallSettings.DEFAULT, Variables.NONE, null);

    public CapsuleConfiguration with(SettingsPatch settingsPatch, VariablesPatch variablesPatch) {
        return new CapsuleConfiguration(settings.with(settingsPatch), variables.with(variablesPatch), providerLock);
    }
}
