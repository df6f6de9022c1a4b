package dev.sepia.activities.tofu;

import dev.sepia.activities.sandbox.RunDirectory;
import dev.sepia.core.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an apply must know of how its plan was made.
 *
 * @param encryption whether the module has an encryption block to switch off
 */
record SavedPlan(
        String modulePath,
        String lineage,
        @Nullable String providerLock,
        List<LockedProvider> providers,
        boolean encryption) {

    static SavedPlan read(RunDirectory run) {
        return Json.MAPPER.readValue(RunFiles.savedPlan(run), SavedPlan.class);
    }

    void write(RunDirectory run) {
        Json.MAPPER.writeValue(RunFiles.savedPlan(run), this);
    }
}
