package dev.sepia.core.installconfig;

import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A Capsule's variables, in four layers of which the later wins. A plan folds the last two into {@code inherited}.
 *
 * @param supplied what Sepia works out anew for each plan, such as a generated secret or the issuer's URL
 * @param inherited values that an earlier plan used; one that the module no longer declares is dropped
 * @param given values that no plan has checked yet; one that the module does not declare is an error
 */
public record Variables(
        Map<String, JsonNode> supplied,
        Map<String, JsonNode> inherited,
        @Nullable String file,
        Map<String, JsonNode> given,
        KnownSecrets secrets) {

    public static final Variables NONE = new Variables(Map.of(), Map.of(), null, Map.of(), KnownSecrets.NONE);

    /** After a plan that used these values. What Sepia supplied stays Sepia's. */
    public Variables planned(Map<String, JsonNode> values, KnownSecrets found) {
        var chosen = new TreeMap<>(values);
        supplied.forEach(chosen::remove);
        return new Variables(supplied, chosen, null, Map.of(), found);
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
        return new Variables(supplied, nextInherited, patch.file() == null ? file : patch.file(), nextGiven, secrets);
    }

    /** With the values that OpenTofu has read from the file, in place of the file. */
    public Variables withFileRead(Map<String, JsonNode> values) {
        return new Variables(supplied, overlay(inherited, values), null, given, secrets);
    }

    public Variables supplying(Map<String, JsonNode> values) {
        return new Variables(values, inherited, file, given, secrets);
    }

    /** The layers under the file. */
    public Map<String, JsonNode> belowFile() {
        return overlay(supplied, inherited);
    }

    /** The values that people chose, short of those in the file. */
    public Map<String, JsonNode> chosen() {
        return overlay(inherited, given);
    }

    /** Every value, short of those in the file. */
    public Map<String, JsonNode> all() {
        return overlay(supplied, chosen());
    }

    public SortedSet<String> names() {
        return new TreeSet<>(chosen().keySet());
    }

    @Override
    public String toString() {
        return "Variables" + names();
    }

    private static Map<String, JsonNode> overlay(Map<String, JsonNode> below, Map<String, JsonNode> above) {
        var both = new TreeMap<>(below);
        both.putAll(above);
        return both;
    }
}
