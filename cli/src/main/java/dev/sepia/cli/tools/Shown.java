package dev.sepia.cli.tools;

import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** How what a person must judge is put before them. */
final class Shown {
    /** Characters that a model reads and a terminal does not draw. */
    private static final Pattern INVISIBLE =
            Pattern.compile("[\\p{Cf}\\p{Co}\\p{Cn}\\x{FE00}-\\x{FE0F}\\x{E0100}-\\x{E01EF}]");

    private Shown() {}

    static String json(JsonNode value) {
        return INVISIBLE
                .matcher(Json.pretty(value))
                .replaceAll(match -> "<U+%04X>".formatted(match.group().codePointAt(0)));
    }

    /** The fields of an apply, from its Run back to those who approved it. */
    static List<List<String>> deployment(JsonNode apply) {
        String approvers = apply.path("approvers")
                .valueStream()
                .map(approver -> Json.text(approver, "name") + " (" + Json.text(approver, "id") + ")")
                .collect(Collectors.joining(", "));
        return List.of(
                List.of("Capsule", Json.text(apply, "capsule")),
                List.of("Run", Json.text(apply, "runId") + " (" + Json.text(apply, "status") + ")"),
                List.of("Source", (Json.text(apply, "sourceUrl") + " " + Json.text(apply, "ref")).strip()),
                List.of("Commit", Json.text(apply, "commit")),
                List.of("Approved by", approvers.isEmpty() ? "the Workspace's policy" : approvers));
    }

    static String tool(JsonNode record) {
        String tool = Json.text(record, "tool");
        return record.has("server") ? tool + " of " + Json.text(record, "server") : tool;
    }

    /** A script has decided already by running the command. */
    static void askIfAttended(Session session, String question) throws IOException {
        if (session.terminal().isAttended() && !session.terminal().confirm(question)) {
            throw Exit.WAITING.because("Not approved.");
        }
    }
}
