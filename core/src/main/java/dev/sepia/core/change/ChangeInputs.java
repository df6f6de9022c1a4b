package dev.sepia.core.change;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.installconfig.CapsuleConfiguration;
import dev.sepia.core.installconfig.SettingsPatch;
import dev.sepia.core.installconfig.VariablesPatch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a change wants to be different. The patches are applied when the plan step begins, so a retry sees a variable
 * that was corrected in the meantime.
 *
 * @param base what to start from in place of the Capsule's own configuration, as a rollback does
 */
public record ChangeInputs(
        @Nullable CapsuleConfiguration base, SettingsPatch settings, VariablesPatch variables, List<Import> imports) {
    public static final ChangeInputs NONE = patching(SettingsPatch.NONE, VariablesPatch.NONE);

    /** A resource that exists but is missing from the state. */
    public record Import(String address, String id) {
        public Import {
            if (address == null || id == null || id.isBlank()) {
                throw ErrorCode.INVALID_ARGUMENT.exception("An import needs an address and an id.");
            }
        }
    }

    public static ChangeInputs patching(SettingsPatch settings, VariablesPatch variables) {
        return new ChangeInputs(null, settings, variables, List.of());
    }

    public static ChangeInputs repeating(CapsuleConfiguration base, List<Import> imports) {
        return new ChangeInputs(base, SettingsPatch.NONE, VariablesPatch.NONE, imports);
    }

    /** A base brings back variables and Interfaces. It never brings back a privilege that has been withdrawn since. */
    public CapsuleConfiguration appliedTo(CapsuleConfiguration current) {
        if (base == null) {
            return current.with(settings, variables);
        }
        SettingsPatch privileges = SettingsPatch.privilegesOf(current.settings());
        return new CapsuleConfiguration(base.settings().with(privileges), base.variables(), current.providerLock())
                .with(settings, variables);
    }
}
