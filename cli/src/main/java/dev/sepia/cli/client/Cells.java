package dev.sepia.cli.client;

import dev.sepia.cli.shell.Printer;
import dev.sepia.cli.shell.Style;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** How the values that many tables share are shown. */
public final class Cells {
    private Cells() {}

    /** A status or phase, in the colour of what it means. */
    public static Style.Span status(String status) {
        Style style = switch (status) {
            case "succeeded", "active", "pass", "approved", "pinned", "allowed", "confirmed", "Resolved", "Ready" ->
                Style.GREEN;
            case "failed", "error", "deny", "denied", "rejected", "NotReady" -> Style.RED;
            case "cancelled", "expired", "skipped", "destroyed", "Retired", "Revoked" -> Style.DIM;
            default -> Style.YELLOW;
        };
        return style.on(status);
    }

    /** An instant to the minute, in the user's time zone. */
    public static String time(String instant) {
        return instant.isEmpty()
                ? ""
                : DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT)
                        .format(Instant.parse(instant).atZone(ZoneId.systemDefault()));
    }

    /** The ref and short commit of a Run or a Capsule. */
    public static String revision(JsonNode record) {
        String commit = Json.text(record, "commit");
        String ref = Json.text(record, "ref");
        String abbreviated = commit.substring(0, Math.min(commit.length(), 10));
        return ref.isEmpty() || commit.startsWith(ref) ? abbreviated : (ref + " " + abbreviated).strip();
    }

    public static String joined(JsonNode list) {
        return list.valueStream().map(Json::display).collect(Collectors.joining(", "));
    }

    /** An owner or a subject. */
    public static String reference(JsonNode reference) {
        return Json.text(reference, "kind") + " " + Json.text(reference, "id");
    }

    /** Labels and values in two columns, without those that have no value. */
    public static void fields(Printer printer, List<? extends List<?>> fields) {
        printer.table(fields.stream()
                .filter(field -> !field.getLast().toString().isEmpty())
                .map(field -> List.of(Style.DIM.on(field.getFirst().toString()), field.getLast()))
                .toList());
    }
}
