package dev.sepia.core.form;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.sepia.core.declaration.Declarations;
import dev.sepia.core.json.Fields;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The parts of a verified definition that Sepia acts on. The rest describe the host's own work. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record FormDefinition(@Nullable JsonNode outputSchema, List<Descriptor> interfaces) {
    public FormDefinition {
        interfaces = requireNonNullElse(interfaces, List.of());
    }

    public void requireOutputs(JsonNode outputs) {
        if (outputSchema != null && !outputSchema.isNull()) {
            Schemas.require("outputs", outputs, outputSchema);
        }
    }

    /** Finds now what would otherwise fail at a host's first report. */
    void check(Declarations declarations) {
        String field = "definition.interfaces";
        Fields.distinct(field, interfaces, "name and version", Descriptor::interfaceName);
        for (int index = 0; index < interfaces.size(); index++) {
            interfaces.get(index).check(field + "[" + index + "]", declarations);
        }
    }
}
