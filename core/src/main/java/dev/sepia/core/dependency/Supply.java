package dev.sepia.core.dependency;

import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.json.Json;
import dev.sepia.core.output.Output;
import dev.sepia.core.output.OutputValues;
import dev.sepia.core.output.Withheld;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/**
 * A Dependency with its producer as it is now.
 *
 * @param settled whether the Outputs are those of the producer's last apply, and that apply finished
 */
record Supply(
        Dependency dependency, Capsule producer, @Nullable Output output, boolean settled) {

    Reading reading() {
        var values = new TreeMap<String, JsonNode>(
                output == null ? Map.of() : output.content().workspaceOutputs());
        if (dependency.mode() == Dependency.Mode.VARIABLE_INJECTION) {
            values.keySet()
                    .retainAll(entries().stream().map(OutputMapping.Entry::from).collect(Collectors.toSet()));
        }
        return new Reading(
                producer.id(),
                producer.name(),
                dependency.mode(),
                output == null ? null : output.stateVersionId(),
                Set.copyOf(values.keySet()),
                Json.digest(List.of(dependency.outputs(), values)));
    }

    /** The consumer's variables by name. An optional Output that is absent gives a JSON null, which unsets its variable. */
    Map<String, JsonNode> variables() {
        if (output == null || !settled) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "producer_not_ready",
                    "The producer %s has no finished apply to take Outputs from. Apply it, then retry."
                            .formatted(producer.name()));
        }
        OutputValues offered = output.content();
        return entries().stream().collect(Collectors.toMap(OutputMapping.Entry::to, entry -> valueOf(entry, offered)));
    }

    private Collection<OutputMapping.Entry> entries() {
        return dependency.outputs().entries().values();
    }

    private JsonNode valueOf(OutputMapping.Entry entry, OutputValues offered) {
        Withheld withheld = offered.withheld().get(entry.from());
        if (withheld != null) {
            throw unusable(entry, withheld.explanation());
        }
        JsonNode value = offered.workspaceOutputs().get(entry.from());
        if (value == null) {
            if (entry.required()) {
                throw unusable(entry, "does not exist");
            }
            return NullNode.getInstance();
        }
        if (entry.type() != null && !entry.type().admits(value)) {
            throw unusable(entry, "is not of the type " + entry.type().wireName());
        }
        return value;
    }

    private SepiaException unusable(OutputMapping.Entry entry, String problem) {
        return ErrorCode.FAILED_PRECONDITION.exception(
                "output_unavailable",
                "The Output %s of %s %s, so it cannot set the variable %s. Change the producer or the Dependency."
                        .formatted(entry.from(), producer.name(), problem, entry.to()));
    }
}
