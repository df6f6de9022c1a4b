package dev.sepia.cli.tools;

import dev.sepia.cli.client.Api;
import dev.sepia.cli.client.Cells;
import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Printer;
import dev.sepia.cli.shell.Style;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "trace",
        description = "Follow a tool call back to its commit and approver.",
        footer = {"", "Examples:", "  sepia tools calls", "  sepia trace ID"})
public final class TraceCommand extends ClientCommand {
    @Parameters(paramLabel = "CALL", description = "As `sepia tools calls` shows it.")
    String id = "";

    @Override
    protected Exit run(Session session) {
        JsonNode trace = session.api().get("/calls/" + Api.escape(id.strip()));
        session.result(trace, out -> show(out, trace));
        return Exit.OK;
    }

    private static void show(Printer out, JsonNode trace) {
        JsonNode call = trace.path("call");
        JsonNode review = trace.path("review");
        JsonNode endpoint = call.at("/declared/endpoint");
        List<List<String>> fields = new ArrayList<>(List.of(
                List.of("Tool", Shown.tool(call)),
                List.of("Time", Json.text(call, "startedAt")),
                List.of("Caller", qualified(call, "principalId", " with ", "credentialId")),
                List.of("Decision", qualified(call, "decision", " by the rule ", "rule")),
                List.of("Confirmed by", Json.text(call, "confirmedBy")),
                List.of("Outcome", Json.text(call, "outcome")),
                List.of("Duration", call.has("durationMs") ? Json.text(call, "durationMs") + " ms" : ""),
                List.of("Definition", qualified(review, "status", " by ", "decidedBy")),
                List.of("Review", Json.text(review, "id")),
                List.of("Binding", Json.text(call.path("declared"), "binding")),
                List.of("Server", qualified(call, "serverId", " at revision ", "revision")),
                List.of("Output", qualified(endpoint, "outputName", " of ", "outputId"))));
        if (trace.has("deployment")) {
            fields.addAll(Shown.deployment(trace.path("deployment")));
        }
        Cells.fields(out, fields);
        if (call.has("serverId") && !trace.has("deployment")) {
            out.line("Sepia did not deploy this server, so no commit is known.");
        }
        if (review.has("decidedBy") && !review.has("runId")) {
            out.line(Style.YELLOW.on("No Run brought this definition of the tool."));
        }
    }

    private static String qualified(JsonNode record, String field, String joint, String detail) {
        return Json.text(record, field) + (record.has(detail) ? joint + Json.text(record, detail) : "");
    }
}
