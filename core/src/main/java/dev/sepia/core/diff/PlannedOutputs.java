package dev.sepia.core.diff;

import dev.sepia.core.secret.SecretMask;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.NullNode;

/** The root Outputs as a plan expects them after its apply, changed or not. They may hold secrets, so they stay sealed. */
public record PlannedOutputs(Map<String, Value> all) {
    public static final PlannedOutputs NONE = new PlannedOutputs(Map.of());

    /**
     * One Output.
     *
     * @param known the parts that the plan knows
     * @param unknown of the same shape, with {@code true} at each part that is known only after the apply
     */
    public record Value(JsonNode known, JsonNode unknown, boolean sensitive) {
        /**
         * Empty for an Output that will have no value, because OpenTofu leaves those out of the state.
         *
         * @param sensitive as the module declares it; the change is marked also when the Output only was sensitive
         */
        static Optional<Value> of(JsonNode change, boolean sensitive, SecretMask mask) {
            JsonNode after = change.hasNonNull("after") ? change.get("after") : NullNode.getInstance();
            JsonNode unknown = change.has("after_unknown") ? change.get("after_unknown") : BooleanNode.FALSE;
            if (after.isNull() && !AttributeComparison.hasMark(unknown)) {
                return Optional.empty();
            }
            if (sensitive) {
                return Optional.of(new Value(NullNode.getInstance(), BooleanNode.FALSE, true));
            }
            // What the diff hides must not be shown beside it, even if the apply will publish it.
            boolean hidden = AttributeComparison.hasMark(change.path("before_sensitive"))
                    || AttributeComparison.hasMark(change.path("after_sensitive"))
                    || (!after.equals(change.path("before")) && mask.foundIn(after.toString()));
            return Optional.of(new Value(after, hidden ? BooleanNode.TRUE : unknown, false));
        }

        @Override
        public String toString() {
            return "Value[sensitive=" + sensitive + "]";
        }
    }

    /** Whether anything at the JSON Pointer into this Output is known only after the apply. */
    public boolean isUnknown(String name, String pointer) {
        Value value = all.get(name);
        if (value == null) {
            return false;
        }
        for (JsonPointer above = JsonPointer.compile(pointer).head(); above != null; above = above.head()) {
            if (value.unknown().at(above).booleanValue(false)) {
                return true;
            }
        }
        return AttributeComparison.hasMark(value.unknown().at(pointer));
    }
}
