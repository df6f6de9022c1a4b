package dev.sepia.cli.run;

import dev.sepia.cli.client.Json;
import dev.sepia.cli.shell.Printer;
import dev.sepia.cli.shell.Style;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A plan's changes attribute by attribute, in the signs that OpenTofu's users know. */
final class DiffView {
    private static final String ATTRIBUTE_MARGIN = "      ";
    private static final Style.Span ADDED = Style.GREEN.on("+");
    private static final Style.Span CHANGED = Style.YELLOW.on("~");
    private static final Style.Span REMOVED = Style.RED.on("-");

    private final Printer out;

    DiffView(Printer out) {
        this.out = out;
    }

    static boolean isEmpty(JsonNode diff) {
        return diff.path("resources").isEmpty() && diff.path("outputs").isEmpty();
    }

    /** {@code tense} is "will be" for a plan and "was" for drift. */
    void show(JsonNode diff, String tense) {
        for (JsonNode resource : diff.path("resources")) {
            Change change = Change.of(resource);
            out.line(
                    "  ",
                    change.sign(),
                    " ",
                    Style.BOLD.on(Json.text(resource, "address")),
                    " ",
                    tense,
                    " ",
                    outcome(resource, change));
            resource.path("attributes")
                    .forEach(attribute -> showAttribute(Json.text(attribute, "path"), attribute, change));
            out.line();
        }
        if (!diff.path("outputs").isEmpty()) {
            out.line("  Outputs");
            for (JsonNode output : diff.path("outputs")) {
                for (JsonNode attribute : output.path("attributes")) {
                    String path = Json.text(attribute, "path");
                    String separator = path.isEmpty() || path.startsWith("[") ? "" : ".";
                    showAttribute(Json.text(output, "name") + separator + path, attribute, Change.of(output));
                }
            }
            out.line();
        }
    }

    private record Change(Style.Span sign, String verb) {
        static Change of(JsonNode changed) {
            String actions =
                    changed.path("actions").valueStream().map(Json::display).collect(Collectors.joining(","));
            return switch (actions) {
                case "create" -> new Change(ADDED, "created");
                case "update" -> new Change(CHANGED, "updated");
                case "delete" -> new Change(REMOVED, "destroyed");
                case "delete,create" -> new Change(Style.RED.on("-/+"), "destroyed and created again");
                case "create,delete" -> new Change(Style.RED.on("+/-"), "created again, then the old one destroyed");
                case "read" -> new Change(Style.CYAN.on("<="), "read");
                case "forget" -> new Change(Style.RED.on("."), "forgotten, but not destroyed");
                default -> new Change(Style.CYAN.on(">"), actions);
            };
        }
    }

    private static String outcome(JsonNode resource, Change change) {
        return Stream.of(
                        resource.path("importing").asBoolean(false) ? "imported" : "",
                        resource.has("previousAddress") ? "moved from " + Json.text(resource, "previousAddress") : "",
                        change.verb())
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" and "));
    }

    private void showAttribute(String name, JsonNode attribute, Change change) {
        JsonNode before = attribute.path("before");
        JsonNode after = attribute.path("after");
        boolean unknown = attribute.path("unknown").asBoolean(false);
        Object note =
                attribute.path("forcesReplacement").asBoolean(false) ? Style.RED.on("  # forces replacement") : "";
        if (attribute.path("sensitive").asBoolean(false)) {
            Style.Span sign = change.sign().equals(ADDED) || change.sign().equals(REMOVED) ? change.sign() : CHANGED;
            out.line(ATTRIBUTE_MARGIN, sign, " ", name, " = ", Style.DIM.on("(sensitive)"), note);
            return;
        }
        boolean had = !before.isMissingNode();
        boolean has = unknown || !after.isMissingNode();
        Style.Span sign = had && has ? CHANGED : has ? ADDED : REMOVED;
        if (!unknown && isText(before) && isText(after) && (isSeveralLines(before) || isSeveralLines(after))) {
            out.line(ATTRIBUTE_MARGIN, sign, " ", name, " =", note);
            showLines(lines(before), lines(after));
            return;
        }
        Object next = unknown ? Style.DIM.on("(known after apply)") : quoted(after);
        out.line(ATTRIBUTE_MARGIN, sign, " ", name, " = ", quoted(before), had && has ? " -> " : "", next, note);
    }

    /** Leaves out the lines that both texts start and end with. */
    private void showLines(List<String> before, List<String> after) {
        int shorter = Math.min(before.size(), after.size());
        int head = 0;
        while (head < shorter && before.get(head).equals(after.get(head))) {
            head++;
        }
        int tail = 0;
        while (head + tail < shorter
                && before.reversed().get(tail).equals(after.reversed().get(tail))) {
            tail++;
        }
        showUnchanged(head);
        before.subList(head, before.size() - tail)
                .forEach(line -> out.line(ATTRIBUTE_MARGIN, "    ", REMOVED, " ", line));
        after.subList(head, after.size() - tail).forEach(line -> out.line(ATTRIBUTE_MARGIN, "    ", ADDED, " ", line));
        showUnchanged(tail);
    }

    private void showUnchanged(int count) {
        if (count > 0) {
            out.line(
                    ATTRIBUTE_MARGIN,
                    Style.DIM.on("      (" + count + (count == 1 ? " line" : " lines") + " unchanged)"));
        }
    }

    private static boolean isText(JsonNode value) {
        return value.isString() || value.isMissingNode();
    }

    private static boolean isSeveralLines(JsonNode value) {
        return Json.display(value).contains("\n");
    }

    /** Splits on line feeds alone, so that a change of line endings shows as one. */
    private static List<String> lines(JsonNode value) {
        return value.isMissingNode() ? List.of() : List.of(value.stringValue().split("\n", -1));
    }

    private static String quoted(JsonNode value) {
        return value.isMissingNode() ? "" : Json.MAPPER.writeValueAsString(value);
    }
}
