package dev.sepia.cli.run;

import dev.sepia.cli.client.Api;
import dev.sepia.cli.client.Cells;
import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Newest;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Style;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "runs",
        description = "List Runs, and read their plans and logs.",
        subcommands = {RunsCommand.ListRuns.class, RunsCommand.Show.class, RunsCommand.Logs.class},
        footer = {"", "Examples:", "  sepia runs list --status failed", "  sepia runs logs notes --follow"})
public final class RunsCommand {
    @Command(name = "list", description = "List the Workspace's Runs, newest first.")
    static final class ListRuns extends ClientCommand {
        @Option(names = "--capsule", paramLabel = "CAPSULE", description = "Only this Capsule's.")
        @Nullable
        String capsule;

        @Option(names = "--status", paramLabel = "STATUS", description = "Such as waiting_approval, running or failed.")
        @Nullable
        String status;

        @Mixin
        Newest newest = new Newest();

        @Override
        protected Exit run(Session session) {
            var filter = new StringJoiner("&", "?", "").setEmptyValue("");
            if (capsule != null) {
                filter.add("capsuleId=" + session.capsuleId(capsule));
            }
            if (status != null) {
                filter.add("status=" + Api.escape(status));
            }
            newest.list(
                    session,
                    "/workspaces/" + session.workspace() + "/runs" + filter,
                    "runs",
                    List.of("ID", "CAPSULE", "TYPE", "STATUS", "CHANGES", "REVISION", "CREATED"),
                    json -> {
                        var run = new Run(json);
                        return List.of(
                                run.id(),
                                run.text("capsuleName"),
                                run.text("type"),
                                status(run),
                                run.changes(),
                                Cells.revision(json),
                                Cells.time(run.text("createdAt")));
                    });
            return Exit.OK;
        }
    }

    @Command(name = "show", description = "Show a Run's steps, and its plan if it has one.")
    static final class Show extends RunCommand {
        @Override
        protected Exit run(Session session) {
            Run run = Run.fetch(session.api(), id(session));
            Optional<Review> review = run.hasPlan() ? Optional.of(Review.fetch(session.api(), run)) : Optional.empty();
            session.result(review.map(Review::document).orElseGet(run::document), out -> {
                Cells.fields(
                        out,
                        List.of(
                                List.of("Run", run.id()),
                                List.of("Capsule", run.text("capsuleName")),
                                List.of("Type", run.text("type")),
                                List.of("Status", status(run)),
                                List.of("Revision", Cells.revision(run.json())),
                                List.of(
                                        "Created",
                                        Cells.time(run.text("createdAt")) + " by "
                                                + session.nameIn(run.json(), "createdBy")),
                                List.of("Approved by", session.nameIn(run.json(), "approvedBy")),
                                List.of("Plan", run.text("planRunId")),
                                List.of("Apply", run.text("applyRunId")),
                                List.of("In the console", session.api().url() + "/runs/" + run.id())));
                out.line();
                run.steps().forEach(step -> Progress.showStep(out, step));
                review.ifPresent(found -> found.show(out));
                if (run.awaitsApproval()) {
                    out.line("To apply it: sepia approve ", run.id());
                } else if (!run.isInProgress() && !run.wentWell()) {
                    out.line();
                    out.paragraph("  ", Failures.describe(run));
                }
            });
            return Exit.OK;
        }
    }

    @Command(name = "logs", description = "Print a Run's log.")
    static final class Logs extends RunCommand {
        @Option(
                names = {"-f", "--follow"},
                description = "Go on until the Run ends or needs a person.")
        boolean follow;

        @Override
        protected Exit run(Session session) throws InterruptedException {
            ObjectNode document = Json.object();
            ArrayNode lines = document.putArray("lines");
            Consumer<JsonNode> sink = session.wantsJson()
                    ? lines::add
                    : line -> session.terminal().out().paragraph("", Json.text(line, "message"));
            if (follow) {
                var _ = new Progress(session.api(), Run.fetch(session.api(), id(session)), _ -> {}, sink).follow();
            } else {
                session.api().list(Run.path(id(session)) + "/logs", "lines").forEach(sink);
            }
            session.result(document, _ -> {});
            return Exit.OK;
        }
    }

    private static Style.Span status(Run run) {
        return run.failedStep()
                .filter(_ -> !run.status().equals("failed"))
                .map(step -> Style.RED.on(run.status() + " (" + Json.text(step, "name") + " failed)"))
                .orElseGet(() -> Cells.status(run.status()));
    }
}
