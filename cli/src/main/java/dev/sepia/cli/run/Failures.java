package dev.sepia.cli.run;

import dev.sepia.cli.client.Json;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Says why a Run did not go well, and which command comes next. */
final class Failures {
    private static final String WORKER_LOST = "lease_lost";

    private Failures() {}

    static String describe(Run run) {
        String cause = run.failedStep()
                .map(step -> Json.text(step.path("error"), "message"))
                .filter(message -> !message.isEmpty())
                .orElse(run.text("errorMessage"));
        List<String> lines = new ArrayList<>();
        lines.add(cause.isEmpty() ? "The Run " + run.id() + " is " + run.status() + "." : cause);
        lines.addAll(untracked(run));
        if (run.isApply() && !untracked(run).isEmpty() && !run.text("errorCode").equals(WORKER_LOST)) {
            lines.add("Bring them into state with `sepia recover " + run.id() + "`.");
        } else if (run.text("errorCode").equals("import_failed")
                && !untracked(run).isEmpty()) {
            lines.add(
                    "A retry would get the same ids. Check the provider's manual, then run `sepia recover %s` with --import ADDRESS ID or --skip ADDRESS."
                            .formatted(run.text("capsuleName")));
        } else if (run.failedStep().isPresent()) {
            lines.add(remedy(run));
        }
        return String.join("\n", lines);
    }

    private static String remedy(Run run) {
        return switch (run.text("errorCode")) {
            case "invalid_variable", "missing_variable", "undeclared_variable" ->
                "Run the command again with that corrected: a retry would get the same variables.";
            case "invalid_manifest" -> "Then run the command again: a retry would get the same commit.";
            case "state_elsewhere" ->
                "Run `sepia state import %s FILE` and then `sepia update %1$s`, or this command again with --start-empty."
                        .formatted(run.text("capsuleName"));
            case WORKER_LOST -> "To give up on that worker: `sepia resolve " + run.id() + "`.";
            default -> "Log: `sepia runs logs %s`. To try again: `sepia retry %1$s`.".formatted(run.id());
        };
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
