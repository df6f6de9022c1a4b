package dev.sepia.core.resource;

import dev.sepia.core.json.Json;
import dev.sepia.core.storage.StoredAsJson;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What is known of a Resource.
 *
 * @param message why it is not ready
 * @param resourceUri the value of the inputs whose source is {@code resource_uri}
 */
public record Observation(
        boolean ready,
        @Nullable String message,
        JsonNode outputs,
        @Nullable String resourceUri) implements StoredAsJson {

    public static Observation notReady(String message) {
        return new Observation(false, message, Json.MAPPER.createObjectNode(), null);
    }
}
