package dev.sepia.cli.workspace;

import dev.sepia.cli.client.Api;
import dev.sepia.cli.client.Cells;
import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.interfaces.Offering;
import dev.sepia.cli.shell.CommandException;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Printer;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "status",
        description = "Show who and where you are, and what awaits a person.",
        footer = {"", "Example:", "  sepia status --workspace research"})
public final class StatusCommand extends ClientCommand {
    @Override
    protected Exit run(Session session) {
        Api api = session.api();
        String workspace = "/workspaces/" + session.workspace();
        JsonNode me = api.get("/me").path("principal");
        String role = Json.text(session.members().getOrDefault(Json.text(me, "id"), Json.object()), "role");
        ObjectNode status = Json.object()
                .put("url", api.url())
                .put("role", role)
                .set("principal", me)
                .set("workspace", api.get(workspace).path("workspace"));
        api.list(workspace + "/runs?status=waiting_approval", "runs").forEach(status.putArray("runs")::add);
        api.list(workspace + "/confirmations?status=pending", "confirmations")
                .forEach(status.putArray("confirmations")::add);
        try {
            api.list(workspace + "/tool-reviews?status=held", "toolReviews")
                    .forEach(status.putArray("toolReviews")::add);
        } catch (CommandException refusal) {
            // Held tools do not await someone who may not review them.
            if (refusal.exit() != Exit.UNAUTHORIZED) {
                throw refusal;
            }
        }
        session.result(status, out -> show(out, status));
        return Exit.OK;
    }

    private static void show(Printer out, JsonNode status) {
        Cells.fields(
                out,
                List.of(
                        List.of("Server", Json.text(status, "url")),
                        List.of("Workspace", WorkspacesCommand.title(status.path("workspace"))),
                        List.of(
                                "You",
                                Json.text(status.path("principal"), "name") + " (" + Json.text(status, "role") + ")")));
        Offering.section(out, "Plans to approve: sepia runs show ID", rows(status.path("runs"), "capsuleName", "type"));
        Offering.section(
                out,
                "Calls to confirm: sepia confirmations show ID",
                rows(status.path("confirmations"), "server", "tool"));
        Offering.section(
                out, "Tools to review: sepia tools show ID", rows(status.path("toolReviews"), "server", "tool"));
        if (Stream.of("runs", "confirmations", "toolReviews")
                .allMatch(list -> status.path(list).isEmpty())) {
            out.line();
            out.line("Nothing awaits you.");
        }
    }

    private static List<List<String>> rows(JsonNode items, String where, String what) {
        return items.valueStream()
                .map(item -> List.of("  " + Json.text(item, "id"), Json.text(item, where), Json.text(item, what)))
                .toList();
    }
}
