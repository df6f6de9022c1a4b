package dev.sepia.api.console.run;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.sepia.api.console.Words;
import dev.sepia.core.accesschange.AccessChange;
import dev.sepia.core.diff.PlanDiff.AttributeChange;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One line of a diff. The note says what is not a value, so that no value can pass for it. */
public record DiffLine(Kind kind, String text, String note) {
    private static final int CONTEXT_LINES = 2;
    private static final String UNKNOWN = "known after apply";

    public enum Kind {
        ADDED,
        REMOVED,
        SAME
    }

    public DiffLine {
        text = Words.visible(text);
    }

    static List<DiffLine> of(String name, AttributeChange change, List<String> actions) {
        String forces = change.forcesReplacement() ? "forces replacement" : "";
        if (change.sensitive()) {
            Kind kind = actions.equals(List.of("delete")) ? Kind.REMOVED : Kind.ADDED;
            return List.of(new DiffLine(kind, name + " =", notes("sensitive", forces)));
        }
        return of(name, change.before(), change.after(), change.unknown(), forces);
    }

    public static List<DiffLine> of(AccessChange.ValueChange change) {
        return of(change.name(), change.before(), change.after(), change.unknown(), "");
    }

    private static List<DiffLine> of(
            String name, @Nullable JsonNode before, @Nullable JsonNode after, boolean unknown, String note) {
        var lines = new ArrayList<DiffLine>();
        if (!unknown
                && isText(before)
                && isText(after)
                && (lines(before).size() > 1 || lines(after).size() > 1)) {
            lines.add(new DiffLine(Kind.SAME, name + " =", note));
            UnifiedDiffUtils.generateUnifiedDiff(
                            name, name, lines(before), DiffUtils.diff(lines(before), lines(after)), CONTEXT_LINES)
                    .stream()
                    .skip(2)
                    .filter(line -> !line.matches("@@ -[01],\\d+ \\+[01],.*"))
                    .map(DiffLine::unified)
                    .forEach(lines::add);
            return lines;
        }
        if (before != null) {
            lines.add(new DiffLine(Kind.REMOVED, name + " = " + before, after == null && !unknown ? note : ""));
        }
        if (unknown) {
            lines.add(new DiffLine(Kind.ADDED, name + " =", notes(UNKNOWN, note)));
        } else if (after != null) {
            lines.add(new DiffLine(Kind.ADDED, name + " = " + after, note));
        }
        return lines;
    }

    private static DiffLine unified(String line) {
        String text = "    " + line.substring(1);
        return switch (line.charAt(0)) {
            case '+' -> new DiffLine(Kind.ADDED, text, "");
            case '-' -> new DiffLine(Kind.REMOVED, text, "");
            case '@' -> new DiffLine(Kind.SAME, "   ", "unchanged lines");
            default -> new DiffLine(Kind.SAME, text, "");
        };
    }

    private static boolean isText(@Nullable JsonNode value) {
        return value == null || value.isString();
    }

    private static List<String> lines(@Nullable JsonNode text) {
        return text == null ? List.of() : List.of(text.stringValue().split("\n", -1));
    }

    private static String notes(String first, String second) {
        return second.isEmpty() ? first : first + ", " + second;
    }
}
