package dev.sepia.core.dependency;

import dev.sepia.core.json.Json;
import dev.sepia.core.state.StateFile;
import java.io.InputStream;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.ObjectNode;

/** Writes the state file that {@code terraform_remote_state} reads in place of a producer's own. */
final class RemoteStates {
    private static final ObjectReader READER =
            Json.MAPPER.readerFor(Document.class).without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    private RemoteStates() {}

    private record Document(@Nullable ObjectNode outputs) {}

    /** No resources, and only these Outputs. They are copied from the state, where a set is still known to be a set. */
    static byte[] of(InputStream producerState, Set<String> names) {
        Document document = READER.readValue(producerState);
        ObjectNode state = (ObjectNode) Json.MAPPER.readTree(StateFile.empty());
        if (document.outputs() != null) {
            state.set("outputs", document.outputs().retain(names));
        }
        return Json.MAPPER.writeValueAsBytes(state);
    }
}
