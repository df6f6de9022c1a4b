package dev.sepia.core.policy;

import static java.util.Objects.requireNonNull;

import dev.sepia.core.diff.PlanDiff;
import dev.sepia.core.diff.PlanDiff.AttributeChange;
import dev.sepia.core.diff.PlanDiff.ResourceChange;
import dev.sepia.core.json.Json;
import dev.sepia.core.secret.SecretMask;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What a rule sees of a plan. It is built from the diff that reviewers see, so a rule cannot read a secret either. */
public record PlanFacts(Map<String, ?> capsule, Map<String, ?> plan, PlanDiff diff) {
    static final Expressions EXPRESSIONS = new Expressions("capsule", "plan", "resources");

    Map<String, ?> variables() {
        return Map.of(
                "capsule", Expressions.valueOf(Json.MAPPER.valueToTree(capsule)),
                "plan", Expressions.valueOf(Json.MAPPER.valueToTree(plan)),
                "resources", diff.resources().stream().map(PlanFacts::resource).toList());
    }

    /** A value that is hidden, in whole or in part, is absent from {@code after}: a rule that reads it then denies. */
    private static Map<String, ?> resource(ResourceChange change) {
        var before = new HashMap<String, Object>();
        var after = new HashMap<String, Object>();
        for (AttributeChange attribute : change.attributes()) {
            if (isWhole(attribute.before())) {
                before.put(attribute.path(), Expressions.valueOf(requireNonNull(attribute.before())));
            }
            if (isWhole(attribute.after())) {
                after.put(attribute.path(), Expressions.valueOf(requireNonNull(attribute.after())));
            }
        }
        return Map.of(
                "address", change.address(),
                "type", change.type(),
                "actions", change.actions(),
                "changed",
                        change.attributes().stream().map(AttributeChange::path).toList(),
                "before", before,
                "after", after);
    }

    private static boolean isWhole(@Nullable JsonNode value) {
        return value != null
                && !(value.isString()
                        && (value.asString().length() > PlanDiff.LONGEST_VALUE
                                || value.asString().contains(SecretMask.MASKED)));
    }
}
