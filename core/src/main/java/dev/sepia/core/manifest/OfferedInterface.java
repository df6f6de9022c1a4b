package dev.sepia.core.manifest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.google.common.collect.Maps;
import dev.sepia.core.blueprint.BindingProposal;
import dev.sepia.core.blueprint.InterfaceBlueprint;
import dev.sepia.core.declaration.Access;
import dev.sepia.core.declaration.Input;
import dev.sepia.core.declaration.InterfaceSpec;
import dev.sepia.core.output.OutputType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** An Interface that a manifest proposes, with at most one binding, which is for whoever installs. */
public record OfferedInterface(String key, String name, Spec spec, List<BindingProposal> bindingRequests) {

    public OfferedInterface {
        bindingRequests = requireNonNullElse(bindingRequests, List.of());
    }

    public record Spec(String type, String version, JsonNode document, Map<String, Mapping> inputs, Access access) {
        public Spec {
            inputs = requireNonNullElse(inputs, Map.of());
        }
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "source")
    @JsonSubTypes({
        @JsonSubTypes.Type(value = FromLiteral.class, name = "literal"),
        @JsonSubTypes.Type(value = FromOutput.class, name = "output")
    })
    public sealed interface Mapping {}

    public record FromLiteral(JsonNode value) implements Mapping {}

    public record FromOutput(String outputName, OutputType outputType) implements Mapping {}

    /** The inputs that map an Output, by name. */
    Map<String, FromOutput> outputs() {
        var outputs = new LinkedHashMap<String, FromOutput>();
        spec.inputs().forEach((input, mapping) -> {
            if (mapping instanceof FromOutput output) {
                outputs.put(input, output);
            }
        });
        return outputs;
    }

    InterfaceBlueprint blueprint() {
        Map<String, Input> inputs = Maps.transformValues(spec.inputs(), mapping -> switch (mapping) {
            case FromLiteral literal -> new Input.Literal(literal.value());
            case FromOutput output -> new Input.CapsuleOutput(null, output.outputName(), null);
        });
        var declared = new InterfaceSpec(spec.type(), spec.version(), spec.document(), null, inputs, spec.access());
        return new InterfaceBlueprint(key, name, null, declared, bindingRequests);
    }
}
