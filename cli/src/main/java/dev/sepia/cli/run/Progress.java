package dev.sepia.cli.run;

import dev.sepia.cli.client.Api;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.CommandException;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Printer;
import dev.sepia.cli.shell.Style;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** Follows one Run as it happens, through restarts of the server, and shows each step and log line once. */
final class Progress {
    private static final int RECONNECT_ATTEMPTS = 120;
    private static final Duration RECONNECT_PAUSE = Duration.ofMillis(500);
    private static final Map<String, String> STEP_LABELS = Map.of(
            "snapshot", "Fetch the commit",
            "plan", "Plan",
            "review", "Review",
            "apply", "Apply",
            "record_outputs", "Record Outputs",
            "materialize_blueprints", "Declare Interfaces",
            "resolve_revision", "Resolve Interfaces",
            "prove_ownership", "Prove ownership",
            "exchange_token", "Check tokens",
            "ready_bindings", "Enable access");

    private final Api api;
    private final Consumer<JsonNode> stepListener;
    private final Consumer<JsonNode> logListener;
    private final Map<String, String> shownSteps = new HashMap<>();
    private Run run;
    private long linesShown;
    private long linesReceived;
    private int failedConnections;

    Progress(Api api, Run run, Consumer<JsonNode> stepListener, Consumer<JsonNode> logListener) {
        this.api = api;
        this.run = run;
        this.stepListener = stepListener;
        this.logListener = logListener;
    }

    /** Shows the steps, and an apply's log too: a plan's log says little that its review does not. */
    static Run watch(Session session, Run run) throws InterruptedException {
        Printer err = session.terminal().err();
        Consumer<JsonNode> log = line -> {
            if (run.isApply()) {
                Json.text(line, "message").lines().forEach(text -> err.line(Style.DIM.on("    " + text)));
            }
        };
        return new Progress(session.api(), run, step -> showLive(err, step), log).follow();
    }

    static void showStep(Printer printer, JsonNode step) {
        String status = Json.text(step, "status");
        Style.Span mark = switch (status) {
            case "succeeded" -> Style.GREEN.on("✓");
            case "failed" -> Style.RED.on("✗");
            case "running", "waiting" -> Style.YELLOW.on("…");
            default -> Style.DIM.on("-");
        };
        String name = Json.text(step, "name");
        printer.line(mark, " ", STEP_LABELS.getOrDefault(name, name), Style.DIM.on(duration(step)));
    }

    /** Returns the Run once it has ended or needs a person. */
    Run follow() throws InterruptedException {
        while (true) {
            linesReceived = 0;
            try {
                api.events(run.path() + "/stream", this::receive);
                if (!run.isInProgress()) {
                    return run;
                }
            } catch (CommandException failure) {
                if (failure.exit() != Exit.UNREACHABLE) {
                    throw failure;
                }
                if (++failedConnections > RECONNECT_ATTEMPTS) {
                    throw Exit.UNREACHABLE.because(failure.getMessage()
                            + "\nThe Run goes on without you: `sepia runs show " + run.id() + "`.");
                }
            }
            Thread.sleep(RECONNECT_PAUSE);
        }
    }

    private void receive(String event, JsonNode data) {
        failedConnections = 0;
        if (event.equals("run")) {
            run = Run.in(data);
            for (JsonNode step : run.steps()) {
                String status = Json.text(step, "status");
                if (!status.equals(shownSteps.put(Json.text(step, "name"), status))) {
                    stepListener.accept(step);
                }
            }
        }
        // A new connection gets the log from its start.
        for (JsonNode line : data.path("lines")) {
            if (++linesReceived > linesShown) {
                linesShown++;
                logListener.accept(line);
            }
        }
    }

    /** Only the steps that can take long are announced before they end. */
    private static void showLive(Printer err, JsonNode step) {
        String name = Json.text(step, "name");
        boolean shown = switch (Json.text(step, "status")) {
            case "succeeded", "failed" -> !name.equals("review");
            case "running" -> Set.of("snapshot", "plan", "apply").contains(name);
            default -> false;
        };
        if (shown) {
            showStep(err, step);
        }
    }

    private static String duration(JsonNode step) {
        if (!step.has("startedAt") || !step.has("finishedAt")) {
            return "";
        }
        Duration taken = Duration.between(
                Instant.parse(Json.text(step, "startedAt")), Instant.parse(Json.text(step, "finishedAt")));
        return taken.toSeconds() < 10 ? " (" + taken.toMillis() + " ms)" : " (" + taken.toSeconds() + " s)";
    }
}
