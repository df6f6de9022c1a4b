package dev.sepia.core.diff;

import dev.sepia.core.diff.PlanDiff.AttributeChange;
import dev.sepia.core.secret.SecretMask;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Turns the before and after of each change into a flat list of differences, within one budget for the whole plan. */
final class AttributeComparison {
    private static final int MOST_ATTRIBUTES = 300_000;
    private static final long MOST_CHARACTERS = 48_000_000;
    private static final Pattern PLAIN_KEY = Pattern.compile("[A-Za-z_][A-Za-z0-9_-]*");

    private final SecretMask mask;
    private int attributes;
    private long characters;

    AttributeComparison(SecretMask mask) {
        this.mask = mask;
    }

    List<AttributeChange> of(JsonNode change) {
        Set<String> replacing = new HashSet<>();
        for (JsonNode steps : change.path("replace_paths")) {
            String path = "";
            for (JsonNode step : steps) {
                path = step.isNumber() ? element(path, step.asInt()) : member(path, step.asString());
            }
            replacing.add(path);
        }
        Position root = new Position(
                change.path("before"),
                change.path("after"),
                change.path("before_sensitive"),
                change.path("after_sensitive"),
                change.path("after_unknown"));
        List<AttributeChange> found = new ArrayList<>();
        compare("", root, replacing, false, found);
        return found;
    }

    private void compare(
            String path, Position at, Set<String> replacing, boolean inherited, List<AttributeChange> found) {
        boolean replaces = inherited || replacing.contains(path);
        if (at.isUnchanged()) {
            return;
        }
        if (at.isSensitive()) {
            add(new AttributeChange(path, null, null, true, isTrue(at.unknown()), replaces), found);
        } else if (at.holds(JsonNode::isObject)) {
            for (String key : at.keys()) {
                compare(member(path, key), at.child(node -> node.path(key)), replacing, replaces, found);
            }
        } else if (at.holds(JsonNode::isArray)) {
            IntStream.range(0, at.length())
                    .forEach(index -> compare(
                            element(path, index), at.child(node -> node.path(index)), replacing, replaces, found));
        } else if (hasMark(at.beforeSensitive()) || hasMark(at.afterSensitive())) {
            // The value changes its shape, so its sensitive parts cannot be told from the rest.
            add(new AttributeChange(path, null, null, true, hasMark(at.unknown()), replaces), found);
        } else {
            JsonNode before = shown(at.before());
            JsonNode after = shown(at.after());
            add(new AttributeChange(path, before, after, false, hasMark(at.unknown()), replaces), found);
        }
    }

    private void add(AttributeChange change, List<AttributeChange> found) {
        characters += change.path().length();
        if (++attributes > MOST_ATTRIBUTES || characters > MOST_CHARACTERS) {
            throw PlanJson.tooLarge("it changes over 300,000 attributes or 48 million characters");
        }
        found.add(change);
    }

    private @Nullable JsonNode shown(JsonNode value) {
        if (isAbsent(value)) {
            return null;
        }
        String text = value.isString() ? value.asString() : value.toString();
        String shown = mask.mask(text);
        if (shown.length() > PlanDiff.LONGEST_VALUE) {
            int cut = Character.isLowSurrogate(shown.charAt(PlanDiff.LONGEST_VALUE))
                    ? PlanDiff.LONGEST_VALUE - 1
                    : PlanDiff.LONGEST_VALUE;
            shown = shown.substring(0, cut) + "… (" + (shown.length() - cut) + " more characters)";
        }
        characters += shown.length();
        return shown.equals(text) ? value : StringNode.valueOf(shown);
    }

    private String member(String path, String key) {
        String shown = mask.mask(key);
        if (!PLAIN_KEY.matcher(shown).matches()) {
            return path + "[" + StringNode.valueOf(shown) + "]";
        }
        return path.isEmpty() ? shown : path + "." + shown;
    }

    private static String element(String path, int index) {
        return path + "[" + index + "]";
    }

    private static boolean isAbsent(JsonNode value) {
        return value.isMissingNode() || value.isNull();
    }

    private static boolean isTrue(JsonNode mark) {
        return mark.isBoolean() && mark.booleanValue();
    }

    static boolean hasMark(JsonNode marks) {
        return isTrue(marks) || marks.valueStream().anyMatch(AttributeComparison::hasMark);
    }

    /** One place in the five parallel trees by which OpenTofu describes a change. */
    private record Position(
            JsonNode before, JsonNode after, JsonNode beforeSensitive, JsonNode afterSensitive, JsonNode unknown) {
        Position child(UnaryOperator<JsonNode> step) {
            return new Position(
                    step.apply(before),
                    step.apply(after),
                    step.apply(beforeSensitive),
                    step.apply(afterSensitive),
                    step.apply(unknown));
        }

        boolean isUnchanged() {
            return !hasMark(unknown) && (before.equals(after) || (isAbsent(before) && isAbsent(after)));
        }

        boolean isSensitive() {
            return isTrue(beforeSensitive) || isTrue(afterSensitive);
        }

        /** Whether both sides are containers of one kind, or absent, with something inside to compare. */
        boolean holds(Predicate<JsonNode> kind) {
            return !isTrue(unknown)
                    && length() > 0
                    && (kind.test(before) || kind.test(after))
                    && Stream.of(before, after).allMatch(side -> kind.test(side) || isAbsent(side));
        }

        int length() {
            return Math.max(unknown.size(), Math.max(before.size(), after.size()));
        }

        Set<String> keys() {
            Set<String> keys = new TreeSet<>(before.propertyNames());
            keys.addAll(after.propertyNames());
            keys.addAll(unknown.propertyNames());
            return keys;
        }
    }
}
