package dev.sepia.gateway.review;

import dev.sepia.core.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One value that two definitions do not share.
 *
 * @param path a JSON Pointer
 */
public record Difference(
        String path, @Nullable JsonNode before, @Nullable JsonNode after) {
    /** Objects are compared member by member, and everything else whole. */
    static List<Difference> between(JsonNode before, JsonNode after) {
        List<Difference> found = new ArrayList<>();
        compare(JsonPointer.empty(), before, after, found);
        return found;
    }

    private static void compare(
            JsonPointer path, @Nullable JsonNode before, @Nullable JsonNode after, List<Difference> found) {
        if (before instanceof ObjectNode old && after instanceof ObjectNode current) {
            Set<String> keys = new TreeSet<>(old.propertyNames());
            keys.addAll(current.propertyNames());
            keys.forEach(key -> compare(path.appendProperty(key), old.get(key), current.get(key), found));
        } else if (before == null || after == null || !Json.digest(before).equals(Json.digest(after))) {
            found.add(new Difference(path.toString(), before, after));
        }
    }
}
