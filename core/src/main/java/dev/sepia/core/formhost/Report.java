package dev.sepia.core.formhost;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.declaration.Declarations;
import dev.sepia.core.declaration.PublicUrl;
import dev.sepia.core.form.FormDefinition;
import dev.sepia.core.form.FormRef;
import dev.sepia.core.json.Fields;
import dev.sepia.core.json.Json;
import dev.sepia.core.resource.Observation;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * What a host says about one Resource. It replaces the report before it.
 *
 * @param formRef the exact Form that the host implements
 */
public record Report(
        FormRef formRef,
        Boolean ready,
        @Nullable String message,
        @Nullable ObjectNode outputs,
        @Nullable String resourceUri) {

    private static final int MAXIMUM_KIBIBYTES = 256;

    Observation observation(FormDefinition definition) {
        if (!Fields.required("ready", ready)) {
            String reason = Fields.text(
                    "message", requireNonNullElse(message, "Its host gave no reason."), Fields.MAXIMUM_TEXT);
            Declarations.requireNoSecrets("message", StringNode.valueOf(reason), Declarations.NO_KNOWN_SECRETS);
            return Observation.notReady(reason);
        }
        JsonNode values =
                Fields.json("outputs", requireNonNullElse(outputs, Json.MAPPER.createObjectNode()), MAXIMUM_KIBIBYTES);
        Declarations.requireNoSecrets("outputs", values, Declarations.NO_KNOWN_SECRETS);
        definition.requireOutputs(values);
        if (resourceUri != null) {
            PublicUrl.check("resourceUri", resourceUri);
        }
        return new Observation(true, null, values, resourceUri);
    }
}
