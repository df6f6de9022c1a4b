package dev.sepia.activities.tofu;

import com.google.common.io.Files;
import dev.sepia.core.apply.Journal;
import dev.sepia.core.apply.Journal.Kind;
import dev.sepia.core.json.Json;
import dev.sepia.core.run.LogLine;
import dev.sepia.core.secret.SecretMask;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns OpenTofu's events into log lines and journal entries that hold no known secret and no terminal control. */
record EventFormat(SecretMask mask, String modulePath) {
    static final int LONGEST_LINE = 8_192;

    private static final Pattern CONTROL = Pattern.compile("\\e\\[[0-9;?]*[A-Za-z]|[\\p{Cc}&&[^\\n\\t]]");
    private static final Pattern CUT_EVENT = Pattern.compile("\\{\"@level\":\"(\\w+)\",\"@message\":\"");
    private static final Pattern FRAME = Pattern.compile("^[╷│╵] ?");
    private static final Pattern SNIPPET = Pattern.compile("\\s*(\\d+:|[├│])");
    private static final Map<String, Kind> JOURNALLED =
            Map.of("apply_start", Kind.STARTED, "apply_complete", Kind.COMPLETED, "apply_errored", Kind.ERRORED);

    /** Advice for people who run OpenTofu by hand, about things that Sepia has arranged on purpose. */
    private static final Pattern NOISE =
            Pattern.compile("\\s*(Warning: (Incomplete lock file information|Unencrypted method configured)"
                    + "|OpenTofu has (created a lock file|made some changes)|You may now begin)");

    /** A line that is cut short, or is no event at all, becomes an event with just a message. */
    static JsonNode parse(String line) {
        try {
            JsonNode event = Json.MAPPER.readTree(line);
            if (event.path("@message").isString()) {
                return event;
            }
        } catch (JacksonException _) {
            // Handled like any other text.
        }
        Matcher cut = CUT_EVENT.matcher(line);
        ObjectNode event = Json.MAPPER.createObjectNode();
        if (!cut.lookingAt()) {
            return event.put("@message", line);
        }
        int end = line.indexOf("\",\"@module\":", cut.end());
        return event.put("@level", cut.group(1))
                .put("@message", line.substring(cut.end(), end < 0 ? line.length() : end));
    }

    /** A line of a diagnostic for people, without its frame. Empty if it shows source code or the values in it. */
    static Optional<String> prose(String line) {
        String unframed = FRAME.matcher(CONTROL.matcher(line).replaceAll("")).replaceFirst("");
        return SNIPPET.matcher(unframed).lookingAt() ? Optional.empty() : Optional.of(unframed);
    }

    Optional<LogLine> line(JsonNode event) {
        String message = text(event, "/@message");
        if (message.isBlank() || NOISE.matcher(message).lookingAt()) {
            return Optional.empty();
        }
        String level = text(event, "/@level");
        return Optional.of(LogLine.now(
                level.equals("error") || level.equals("warn") ? level : "info",
                clean(event.has("diagnostic") ? describe(event.path("diagnostic")) : message)));
    }

    Optional<Journal.Entry> journalEntry(JsonNode event) {
        String id = text(event, "/hook/id_value");
        return Optional.ofNullable(JOURNALLED.get(text(event, "/type")))
                .map(kind -> new Journal.Entry(
                        kind,
                        clean(text(event, "/hook/action")),
                        clean(text(event, "/hook/resource/addr")),
                        // An id that was masked or cut would import the wrong resource.
                        id.isEmpty() || !clean(id).equals(id) ? null : id));
    }

    /** Masks before it cuts, because half a secret would no longer be recognised. */
    String clean(String text) {
        String masked = mask.mask(CONTROL.matcher(text).replaceAll("")).strip();
        if (masked.length() <= LONGEST_LINE) {
            return masked;
        }
        int cut = Character.isLowSurrogate(masked.charAt(LONGEST_LINE)) ? LONGEST_LINE - 1 : LONGEST_LINE;
        return masked.substring(0, cut) + "… (cut)";
    }

    /** Leaves out the snippet, which shows source code and the values of variables. */
    private String describe(JsonNode diagnostic) {
        String file = text(diagnostic, "/range/filename");
        String place = file.isEmpty() || file.startsWith("/") || file.startsWith("<")
                ? ""
                : Files.simplifyPath("./" + modulePath + "/" + file) + ":"
                        + diagnostic.at("/range/start/line").asInt(0) + ": ";
        String address = text(diagnostic, "/address");
        String detail = text(diagnostic, "/detail");
        return place
                + text(diagnostic, "/summary")
                + (address.isEmpty() ? "" : " (" + address + ")")
                + (detail.isEmpty() ? "" : ": " + detail);
    }

    private static String text(JsonNode node, String pointer) {
        return node.at(pointer).stringValue("");
    }
}
