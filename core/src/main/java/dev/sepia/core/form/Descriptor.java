package dev.sepia.core.form;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.hash.Hashing;
import dev.sepia.core.declaration.Access;
import dev.sepia.core.declaration.Declaration;
import dev.sepia.core.declaration.Declarations;
import dev.sepia.core.declaration.Input;
import dev.sepia.core.declaration.InterfaceSpec;
import dev.sepia.core.json.Fields;
import dev.sepia.core.json.Json;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * An Interface that each Resource of a Form owns.
 *
 * @param name the Interface's type
 * @param required whether a Resource can be ready only if this resolves
 */
public record Descriptor(
        String name,
        String version,
        @Nullable String description,
        boolean required,
        @Nullable String resourceUriInput,
        @Nullable ObjectNode document,
        @Nullable JsonNode documentSchema,
        List<Mapping> inputs) {

    private static final String LITERAL = "literal";
    private static final String OUTPUT = "output";
    private static final String RESOURCE_URI = "resource_uri";

    public record Mapping(
            String name,
            String source,
            @Nullable String pointer,
            @Nullable JsonNode value) {}

    public Descriptor {
        inputs = requireNonNullElse(inputs, List.of());
    }

    /** False if an input has a source of some host's own, which Sepia cannot resolve. */
    public boolean isSupported() {
        return inputs.stream()
                .allMatch(input -> Set.of(LITERAL, OUTPUT, RESOURCE_URI).contains(input.source()));
    }

    /** Covers all that bears on the Interface, so a reworded description does not cost anyone a grant. */
    public String digest() {
        return Json.digest(
                new Descriptor(name, version, null, false, resourceUriInput, document, documentSchema, inputs));
    }

    /** The Interface of one Resource, given the URI that its host reported. */
    public Declaration declarationFor(String resourceId, @Nullable String resourceUri) {
        return declaration(
                resourceId, () -> new Input.Literal(StringNode.valueOf(Fields.required("resourceUri", resourceUri))));
    }

    String interfaceName() {
        String hash = Hashing.sha256().hashString(name + "\0" + version, UTF_8).toString();
        return "form." + name.substring(0, Math.min(name.length(), 94)) + "." + hash.substring(0, 24);
    }

    void check(String field, Declarations declarations) {
        Fields.distinct(field + ".inputs", inputs, "name", Mapping::name);
        if (inputs.stream()
                .anyMatch(input ->
                        input.source().equals(RESOURCE_URI) && !input.name().equals(resourceUriInput))) {
            throw Fields.invalid(field + ".resourceUriInput", "must name the one input whose source is resource_uri");
        }
        if (documentSchema != null && !documentSchema.isNull()) {
            Schemas.require(field + ".document", documentOrEmpty(), documentSchema);
        }
        if (isSupported()) {
            var notKnownYet = new Input.ResourceOutput("any", null, null);
            var _ = declarations.check(field + ".", declaration("any", () -> notKnownYet));
        } else if (required) {
            throw Fields.invalid(field, "is required, so each input's source must be literal, output or resource_uri");
        }
    }

    private Declaration declaration(String resourceId, Supplier<Input> resourceUri) {
        var mapped = new TreeMap<String, Input>();
        for (Mapping input : inputs) {
            mapped.put(
                    input.name(),
                    switch (input.source()) {
                        case LITERAL -> new Input.Literal(requireNonNull(input.value()));
                        case RESOURCE_URI -> resourceUri.get();
                        default -> output(resourceId, JsonPointer.compile(requireNonNullElse(input.pointer(), "")));
                    });
        }
        var access = new Access(Access.Visibility.WORKSPACE, null, resourceUriInput);
        return new Declaration(
                interfaceName(),
                null,
                new InterfaceSpec(name, version, documentOrEmpty(), documentSchema, mapped, access));
    }

    /** The pointer's first token names the output, and the rest points into it. */
    private static Input output(String resourceId, JsonPointer pointer) {
        return pointer.matches()
                ? new Input.ResourceOutput(resourceId, null, null)
                : new Input.ResourceOutput(
                        resourceId,
                        pointer.getMatchingProperty(),
                        pointer.tail().toString());
    }

    private JsonNode documentOrEmpty() {
        return requireNonNullElse(document, Json.MAPPER.createObjectNode());
    }
}
