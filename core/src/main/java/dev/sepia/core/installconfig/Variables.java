package dev.sepia.core.installconfig;

import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A Capsule's variables, in three layers of which the later wins. A plan folds them into the first.
 *
 * @param inherited values that an earlier plan used; one that the module no longer declares is dropped
 * @param given values that no plan has checked yet; one that the module does not declare is an error
 */
public record Variables(
        Map<String, JsonNode> inherited, @Nullable String file, Map<String, JsonNode> given, KnownSecrets secrets) {
    public static final Variables NONE = planned(Map.of(), KnownSecrets.NONE);

    public static Variables planned(Map<String, JsonNode> values, KnownSecrets secrets) {
        return new Variables(values, null, Map.of(), secrets);
    }

    public Variables with(VariablesPatch patch) {
        var nextInherited = new TreeMap<>(inherited);
        var nextGiven = new TreeMap<>(given);
        if (patch.file() != null) {
            // The new file is more recent than these values, so it must win over them.
            nextInherited.putAll(nextGiven);
            nextGiven.clear();
        }
        nextGiven.putAll(patch.values());
        nextInherited.keySet().removeAll(patch.values().keySet());
        nextGiven.values().removeIf(JsonNode::isNull);
        return new Variables(nextInherited, patch.file() == null ? file : patch.file(), nextGiven, secrets);
    }

    public SortedSet<String> names() {
        var names = new TreeSet<>(inherited.keySet());
        names.addAll(given.keySet());
        return names;
    }

    @Override
    public String toString() {
        return "Variables" + names();
    }
}
