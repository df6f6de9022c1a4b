package dev.sepia.activities.tofu;

import dev.sepia.core.diff.PlanDiff;
import dev.sepia.core.diff.PlannedOutputs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a successful plan produced.
 *
 * @param variables the inherited values, the variable file's and the explicit ones, merged and converted
 * @param variableSecrets the values of sensitive variables
 * @param outputSecrets the values of sensitive outputs, as far as the plan knows them
 * @param bundle all that another worker needs to apply the plan, except providers and credentials
 */
public record PlanResult(
        PlanDiff diff,
        PlannedOutputs outputs,
        Map<String, JsonNode> variables,
        Set<String> variableSecrets,
        Set<String> outputSecrets,
        @Nullable String providerLock,
        List<LockedProvider> providers,
        Path bundle) {
    @Override
    public String toString() {
        return "PlanResult[" + diff.summary() + "]";
    }
}
