package dev.sepia.cli.interfaces;

import dev.sepia.cli.client.Cells;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.shell.Printer;
import dev.sepia.cli.shell.Style;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** A plan's effect on access, as part of its review. */
public final class AccessView {
    private static final String INDENT = "      ";
    private static final int LONGEST_VALUE = 300;

    private final Printer out;

    public AccessView(Printer out) {
        this.out = out;
    }

    public void show(JsonNode changes) {
        if (changes.isEmpty()) {
            return;
        }
        out.line(Style.BOLD.on("Access"));
        changes.forEach(this::showChange);
        out.line();
    }

    private void showChange(JsonNode change) {
        showHeading(change);
        change.path("fields").forEach(this::showValue);
        change.path("inputs").forEach(this::showValue);
        change.path("gains").forEach(holder -> showHolder(holder, Style.GREEN.on("gains")));
        change.path("loses").forEach(holder -> showHolder(holder, Style.RED.on("loses")));
        change.path("keeps").forEach(holder -> showHolder(holder, Style.DIM.on("keeps")));
        if (!change.path("recentUsers").isEmpty()) {
            String users = change.path("recentUsers")
                    .valueStream()
                    .map(user -> Json.text(user, "name") + " (" + Cells.time(Json.text(user, "lastUsedAt")) + ")")
                    .collect(Collectors.joining(", "));
            out.line(INDENT, "Used lately by ", users);
        }
        if (change.has("problem")) {
            out.paragraph(Style.RED.on(INDENT + "Problem: "), Json.text(change, "problem"));
        }
        if (change.has("conflict")) {
            out.paragraph(Style.YELLOW.on(INDENT + "Conflict: "), Json.text(change, "conflict"));
        }
    }

    private void showHeading(JsonNode change) {
        JsonNode target = change.path("interface");
        String name = "%s (%s %s%s)"
                .formatted(
                        Json.text(target, "name"),
                        Json.text(target, "type"),
                        Json.text(target, "version"),
                        target.path("fedOnly").asBoolean(false) ? ", fed by this Capsule" : "");
        Style.Span heading = switch (Json.text(change, "action")) {
            case "add" -> Style.GREEN.on("+ " + name + " will be added");
            case "resume" -> Style.GREEN.on("+ " + name + " will be usable");
            case "move" -> Style.YELLOW.on("~ " + name + " will move");
            case "change" -> Style.YELLOW.on("~ " + name + " will change");
            case "suspend" -> Style.RED.on("- " + name + " will stop working");
            case "retire" -> Style.RED.on("- " + name + " will be retired");
            case "consume" -> Style.CYAN.on("< " + name + " as the app consumes it");
            case "fail" -> Style.RED.on("! The apply will not finish its Interfaces");
            default -> Style.BOLD.on("  " + name);
        };
        out.line("  ", heading);
    }

    private void showValue(JsonNode value) {
        String after = value.path("unknown").asBoolean(false) ? "(known after apply)" : shown(value.path("after"));
        out.line(
                INDENT,
                Json.text(value, "name"),
                " = ",
                value.has("before") ? shown(value.path("before")) + " -> " : "",
                after);
    }

    private void showHolder(JsonNode holder, Style.Span verb) {
        JsonNode subject = holder.path("subjectRef");
        String name = Json.text(holder, "name");
        String who = switch (Json.text(subject, "kind")) {
            case "Role" -> "Everyone with the role " + Json.text(subject, "id") + " or a higher one";
            case "Capsule" -> name.isEmpty() ? Cells.reference(subject) : "The app " + name + ", for whoever signs in,";
            default -> name.isEmpty() ? Cells.reference(subject) : name + " (" + Json.text(subject, "id") + ")";
        };
        String delivery = Json.text(holder, "delivery");
        out.line(
                INDENT,
                who,
                " ",
                verb,
                " ",
                Cells.joined(holder.path("permissions")),
                delivery.equals("none") ? "" : " by " + delivery);
    }

    private static String shown(JsonNode value) {
        if (value.isMissingNode()) {
            return "(none)";
        }
        String text = Json.MAPPER.writeValueAsString(value);
        return value.isContainer() && text.length() > LONGEST_VALUE
                ? text.substring(0, LONGEST_VALUE) + "… (--json shows it all)"
                : text;
    }
}
