package dev.sepia.cli.tools;

import dev.sepia.cli.client.Api;
import dev.sepia.cli.client.Cells;
import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Printer;
import dev.sepia.cli.shell.Style;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** The review of tools whose definitions are new or changed. */
final class ReviewCommands {
    private ReviewCommands() {}

    @Command(name = "reviews", description = "List the tools that are held for review. Needs an admin.")
    static final class ListReviews extends ClientCommand {
        @Option(names = "--all", description = "Also those that are pinned, approved or rejected.")
        boolean all;

        @Override
        protected Exit run(Session session) {
            // A change is noticed when a server is listed.
            var _ = new Gateway(session).tools();
            session.list(
                    "toolReviews",
                    session.api()
                            .list(
                                    "/workspaces/" + session.workspace() + "/tool-reviews"
                                            + (all ? "" : "?status=held"),
                                    "toolReviews")
                            .toList(),
                    List.of("ID", "SERVER", "TOOL", "STATUS", "CHANGE", "DEPLOYED BY", "SEEN"),
                    review -> List.of(
                            Json.text(review, "id"),
                            Json.text(review, "server"),
                            Json.text(review, "tool"),
                            Cells.status(Json.text(review, "status")),
                            review.has("previousId") ? "changed" : "new",
                            cause(review),
                            Cells.time(Json.text(review, "firstSeenAt"))));
            return Exit.OK;
        }
    }

    @Command(name = "show", description = "Show what changed in a tool, and the Run that explains it.")
    static final class Show extends ClientCommand {
        @Parameters(paramLabel = "REVIEW", description = "As `sepia tools reviews` shows it.")
        String id = "";

        @Override
        protected Exit run(Session session) {
            JsonNode reply = session.api().get(path(id));
            session.result(reply, out -> show(out, reply.path("toolReview")));
            return Exit.OK;
        }
    }

    @Command(name = "approve", description = "Let agents use tools with these definitions.")
    static final class Approve extends ClientCommand {
        @Parameters(paramLabel = "REVIEW", arity = "1..*", description = "As `sepia tools reviews` shows it.")
        List<String> ids = List.of();

        @Override
        protected Exit run(Session session) throws IOException {
            for (String id : ids) {
                show(session.forPeople(), session.api().get(path(id)).path("toolReview"));
                session.forPeople().line();
            }
            Shown.askIfAttended(session, "Approve?");
            return decide(session, ids, "approve");
        }
    }

    @Command(name = "reject", description = "Hide tools for as long as they have these definitions.")
    static final class Reject extends ClientCommand {
        @Parameters(paramLabel = "REVIEW", arity = "1..*", description = "As `sepia tools reviews --all` shows it.")
        List<String> ids = List.of();

        @Override
        protected Exit run(Session session) {
            return decide(session, ids, "reject");
        }
    }

    private static Exit decide(Session session, List<String> ids, String decision) {
        session.list(
                "toolReviews",
                ids.stream()
                        .map(id -> session.api().post(path(id) + "/" + decision).path("toolReview"))
                        .toList(),
                List.of("TOOL", "STATUS"),
                review -> List.of(Shown.tool(review), Cells.status(Json.text(review, "status"))));
        return Exit.OK;
    }

    private static Object cause(JsonNode review) {
        if (review.path("external").asBoolean()) {
            return "external server";
        }
        return review.has("runId") ? Json.text(review, "runId") : Style.RED.on("no Run");
    }

    private static void show(Printer out, JsonNode review) {
        out.line(
                Style.BOLD.on(Shown.tool(review)),
                review.has("previousId") ? " has changed: " : " is new: ",
                Cells.status(Json.text(review, "status")));
        if (review.has("explainedBy")) {
            Cells.fields(out, Shown.deployment(review.path("explainedBy")));
        } else if (review.path("external").asBoolean()) {
            out.line("From an external server, which Sepia does not deploy.");
        } else {
            out.line(Style.RED.on("No Run explains this: Sepia deployed nothing since the server was last listed."));
        }
        for (JsonNode change : review.path("changes")) {
            out.line();
            out.line(Json.text(change, "path"));
            if (change.has("before")) {
                out.paragraph(Style.RED.on("  - "), Shown.json(change.path("before")));
            }
            if (change.has("after")) {
                out.paragraph(Style.GREEN.on("  + "), Shown.json(change.path("after")));
            }
        }
    }

    private static String path(String id) {
        return "/tool-reviews/" + Api.escape(id.strip());
    }
}
