package dev.sepia.core.declaration;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.json.Fields;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The type and version say how to read the document and the inputs. Sepia interprets only those of a {@link Profile}. */
public record InterfaceSpec(
        String type,
        String version,
        JsonNode document,
        @Nullable JsonNode documentSchema,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, Input> inputs,
        Access access) {
    private static final int MAXIMUM_INPUTS = 64;
    private static final int MAXIMUM_KIBIBYTES = 256;

    public InterfaceSpec {
        inputs = requireNonNullElse(inputs, Map.of());
    }

    /** The Capsules whose Outputs it maps. */
    public Set<CapsuleId> feedingCapsules() {
        return inputs.values().stream()
                .flatMap(input -> input instanceof Input.CapsuleOutput output
                        ? Stream.ofNullable(output.capsuleId())
                        : Stream.empty())
                .collect(Collectors.toSet());
    }

    /** The ids of the Resources whose outputs it maps. */
    public Stream<String> feedingResources() {
        return inputs.values().stream()
                .flatMap(input ->
                        input instanceof Input.ResourceOutput output ? Stream.of(output.resourceId()) : Stream.empty());
    }

    /** Points every {@code capsule_output} input at one Capsule. */
    public InterfaceSpec fedBy(CapsuleId capsule) {
        var fed = new TreeMap<>(inputs);
        fed.replaceAll((_, input) -> input instanceof Input.CapsuleOutput output
                ? new Input.CapsuleOutput(capsule, output.outputName(), output.pointer())
                : input);
        return new InterfaceSpec(type, version, document, documentSchema, fed, access);
    }

    InterfaceSpec checked(String field) {
        Fields.atMost(field + ".inputs", inputs.keySet(), MAXIMUM_INPUTS);
        var cleanInputs = new TreeMap<String, Input>();
        inputs.forEach((name, input) -> {
            String entry = field + ".inputs." + Fields.name("Each key of " + field + ".inputs", name);
            cleanInputs.put(name, Fields.required(entry, input).checked(entry));
        });
        var clean = new InterfaceSpec(
                Fields.token(field + ".type", type),
                Fields.token(field + ".version", version),
                Fields.json(field + ".document", document),
                documentSchema == null || documentSchema.isNull()
                        ? null
                        : Fields.json(field + ".documentSchema", documentSchema),
                cleanInputs,
                Fields.required(field + ".access", access).checked(field + ".access", inputs.keySet()));
        Fields.fits(field, clean, MAXIMUM_KIBIBYTES);
        return clean;
    }
}
