package dev.sepia.activities.tofu;

import tools.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import java.nio.file.Path;
import dev.sepia.core.diff.PlanDiff;
import java.util.Set;
/**
 * @param planJson the output of {@code tofu show -json}, with sensitive values in clear
 * @param variables the variable file's values and the explicit ones, merged and converted
 * @param secrets the values of sensitive variables and outputs
 * @param bundle all that another worker needs to apply the plan, except providers and credentials
 */
public record PlanResult(
        Path planJson,
        PlanDiff diff,
        Map<String, JsonNode> variables,
        Set<String> secrets,
        @Nullable String providerLock,
        List<LockedProvider> providers,
        Path bundle) {
    @Override
    public String toString() {
        return "PlanResult[" + diff.summary() + "]";
    }
}
