package dev.sepia.cli.run;

import dev.sepia.cli.client.Json;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Says why a Run did not go well, and which command comes next. */
final class Failures {
    private static final List<String> WRONG_VARIABLES = List.of("invalid_variable", "undeclared_variable");

    private Failures() {}

    static String describe(Run run) {
        String cause = run.failedStep()
                .map(step -> Json.text(step.path("error"), "message"))
                .filter(message -> !message.isEmpty())
                .orElse(run.text("errorMessage"));
        List<String> lines = new ArrayList<>();
        lines.add(cause.isEmpty() ? "The Run " + run.id() + " is " + run.status() + "." : cause);
        List<String> untracked = untracked(run);
        lines.addAll(untracked);
        if (run.isApply() && !untracked.isEmpty()) {
            lines.add("Bring them into state with `sepia recover " + run.id() + "`.");
        } else if (WRONG_VARIABLES.contains(run.text("errorCode"))) {
            lines.add("Run the command again with that corrected: a retry would get the same variables.");
        } else if (run.failedStep().isPresent()) {
            lines.add("Log: `sepia runs logs " + run.id() + "`. To try again: `sepia retry " + run.id() + "`.");
        }
        return String.join("\n", lines);
    }

    /** The resources that a killed apply may have left outside the state, one a line. */
    static List<String> untracked(Run run) {
        List<String> lines = new ArrayList<>();
        JsonNode recovery = run.json().path("recovery");
        for (JsonNode resource : recovery.path("unrecorded")) {
            lines.add("Created but not in state: " + Json.text(resource, "address") + " (id "
                    + Json.text(resource, "id") + ")");
        }
        for (JsonNode resource : recovery.path("inFlight")) {
            lines.add("Under way when it stopped, so check whether it exists: " + Json.text(resource, "address"));
        }
        return lines;
    }
}
