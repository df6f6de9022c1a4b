package dev.sepia.core.diff;

import dev.sepia.core.diff.PlanDiff.OutputChange;
import dev.sepia.core.diff.PlanDiff.ResourceChange;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.json.Json;
import dev.sepia.core.secret.SecretMask;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The output of {@code tofu show -json PLAN}. It is streamed: only one resource is in memory at a time. */
public final class PlanJson {
    private static final long LARGEST_FILE = 256L << 20;
    private static final String CHANGES = "/resource_changes";
    private static final String DRIFT = "/resource_drift";
    private static final String OUTPUTS = "/output_changes";
    private static final String VALUES = "/variables";
    private static final String OUTPUT_DECLARATIONS = "/configuration/root_module/outputs";
    private static final String DECLARATIONS = "/configuration/root_module/variables";

    private final Path file;
    private final Map<String, JsonNode> outputChanges = new TreeMap<>();
    private final Set<String> variableSecrets = new HashSet<>();
    private final Set<String> outputSecrets = new HashSet<>();
    private final Set<String> sensitiveOutputs = new HashSet<>();
    private final Set<String> sensitiveAttributes = new HashSet<>();

    private PlanJson(Path file) {
        this.file = file;
    }

    public static PlanJson read(Path file) {
        if (file.toFile().length() > LARGEST_FILE) {
            throw tooLarge("its JSON form is over 256 MiB");
        }
        PlanJson plan = new PlanJson(file);
        plan.findSensitiveValues();
        return plan;
    }

    /** The values of sensitive variables. */
    public Set<String> variableSecrets() {
        return variableSecrets;
    }

    /** The values of sensitive outputs. */
    public Set<String> outputSecrets() {
        return outputSecrets;
    }

    /** What applying the plan would do. */
    public PlanDiff changes(Collection<String> knownSecrets) {
        return diff(CHANGES, knownSecrets);
    }

    /** What has changed outside OpenTofu. */
    public PlanDiff drift(Collection<String> knownSecrets) {
        return diff(DRIFT, knownSecrets);
    }

    public PlannedOutputs outputs(Collection<String> knownSecrets) {
        SecretMask mask = maskOf(knownSecrets);
        var outputs = new TreeMap<String, PlannedOutputs.Value>();
        outputChanges.forEach((name, change) -> PlannedOutputs.Value.of(change, sensitiveOutputs.contains(name), mask)
                .ifPresent(value -> outputs.put(name, value)));
        return new PlannedOutputs(outputs);
    }

    static SepiaException tooLarge(String why) {
        return ErrorCode.RESOURCE_EXHAUSTED.exception(
                "plan_too_large",
                "The plan is too large to review: " + why + ". Split the module into several Capsules.");
    }

    private void findSensitiveValues() {
        Map<String, JsonNode> values = new HashMap<>();
        Set<String> sensitiveVariables = new HashSet<>();
        BiConsumer<String, JsonNode> resource = (_, entry) -> collectMarked(entry.path("change"), sensitiveAttributes);
        visit(Map.of(
                CHANGES,
                resource,
                DRIFT,
                resource,
                OUTPUTS,
                outputChanges::put,
                VALUES,
                (name, variable) -> values.put(name, variable.path("value")),
                DECLARATIONS,
                collectingSensitive(sensitiveVariables),
                OUTPUT_DECLARATIONS,
                collectingSensitive(sensitiveOutputs)));
        outputChanges.values().forEach(change -> collectMarked(change, outputSecrets));
        values.keySet().retainAll(sensitiveVariables);
        values.values().forEach(value -> variableSecrets.addAll(SecretMask.valuesIn(value)));
    }

    private static BiConsumer<String, JsonNode> collectingSensitive(Set<String> names) {
        return (name, declaration) -> {
            if (declaration.path("sensitive").asBoolean(false)) {
                names.add(name);
            }
        };
    }

    private static void collectMarked(JsonNode change, Set<String> found) {
        collectMarked(change.path("before"), change.path("before_sensitive"), found);
        collectMarked(change.path("after"), change.path("after_sensitive"), found);
    }

    private static void collectMarked(JsonNode value, JsonNode marks, Set<String> found) {
        if (marks.isBoolean() && marks.booleanValue()) {
            found.addAll(SecretMask.valuesIn(value));
        } else if (marks.isArray()) {
            for (int index = 0; index < marks.size(); index++) {
                collectMarked(value.path(index), marks.path(index), found);
            }
        } else {
            marks.properties().forEach(mark -> collectMarked(value.path(mark.getKey()), mark.getValue(), found));
        }
    }

    /** OpenTofu's marks do not follow a value into a provider's computed copy or through nonsensitive(). */
    private SecretMask maskOf(Collection<String> knownSecrets) {
        return SecretMask.of(Stream.of(knownSecrets, variableSecrets, outputSecrets, sensitiveAttributes)
                .flatMap(Collection::stream)
                .toList());
    }

    private PlanDiff diff(String section, Collection<String> knownSecrets) {
        SecretMask mask = maskOf(knownSecrets);
        AttributeComparison comparison = new AttributeComparison(mask);
        List<ResourceChange> resources = new ArrayList<>();
        List<OutputChange> outputs = new ArrayList<>();
        visit(Map.of(
                section, (_, entry) -> resource(entry, comparison, mask).ifPresent(resources::add),
                OUTPUTS,
                        (name, change) -> {
                            List<String> actions = actions(change);
                            if (!actions.isEmpty()) {
                                outputs.add(new OutputChange(name, actions, comparison.of(change)));
                            }
                        }));
        return new PlanDiff(resources, outputs);
    }

    private static Optional<ResourceChange> resource(JsonNode entry, AttributeComparison comparison, SecretMask mask) {
        JsonNode change = entry.path("change");
        List<String> actions = actions(change);
        boolean importing = change.has("importing");
        String previous = entry.path("previous_address").stringValue(null);
        if (actions.isEmpty() && !importing && previous == null) {
            return Optional.empty();
        }
        String type = entry.path("type").asString();
        if (type.equals("terraform_data")) {
            markOutputLikeInput(change.path("before_sensitive"));
            markOutputLikeInput(change.path("after_sensitive"));
        }
        return Optional.of(new ResourceChange(
                mask.mask(entry.path("address").asString()),
                type,
                actions,
                importing,
                previous == null ? null : mask.mask(previous),
                comparison.of(change)));
    }

    /** Covers the copies that are too short to be masked by value. */
    private static void markOutputLikeInput(JsonNode marks) {
        if (marks instanceof ObjectNode object && object.has("input")) {
            object.set("output", object.get("input"));
        }
    }

    private static List<String> actions(JsonNode change) {
        return change.path("actions")
                .valueStream()
                .map(JsonNode::asString)
                .filter(action -> !action.equals("no-op"))
                .toList();
    }

    /** Hands each entry of the arrays and objects at the given pointers to their visitor, and skips the rest. */
    private void visit(Map<String, BiConsumer<String, JsonNode>> visitors) {
        try (JsonParser parser = Json.MAPPER.createParser(file)) {
            parser.nextToken();
            visit(parser, "", visitors);
        } catch (StreamConstraintsException _) {
            throw tooLarge("a value is too long or nested too deeply");
        } catch (JacksonException _) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "invalid_plan", "OpenTofu's description of the plan is not valid JSON. Plan again.");
        }
    }

    private static void visit(JsonParser parser, String pointer, Map<String, BiConsumer<String, JsonNode>> visitors) {
        BiConsumer<String, JsonNode> visitor = visitors.get(pointer);
        boolean wanted = visitor != null || visitors.keySet().stream().anyMatch(key -> key.startsWith(pointer + "/"));
        if (!wanted || !(parser.isExpectedStartObjectToken() || parser.isExpectedStartArrayToken())) {
            parser.skipChildren();
            return;
        }
        for (JsonToken token = parser.nextValue(); !token.isStructEnd(); token = parser.nextValue()) {
            String name = Objects.requireNonNullElse(parser.currentName(), "");
            if (visitor == null) {
                visit(parser, pointer + "/" + name, visitors);
            } else {
                visitor.accept(name, parser.readValueAsTree());
            }
        }
    }
}
