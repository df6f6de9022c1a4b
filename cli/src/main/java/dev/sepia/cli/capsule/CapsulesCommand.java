package dev.sepia.cli.capsule;

import dev.sepia.cli.client.Cells;
import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.interfaces.Offering;
import dev.sepia.cli.shell.Exit;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(
        name = "capsules",
        description = "List what is installed.",
        subcommands = {CapsulesCommand.ListCapsules.class, CapsulesCommand.Show.class},
        footer = {"", "Examples:", "  sepia capsules list", "  sepia capsules show notes --json"})
public final class CapsulesCommand {
    @Command(name = "list", description = "List the Workspace's Capsules.")
    static final class ListCapsules extends ClientCommand {
        @Option(names = "--all", description = "Include destroyed Capsules.")
        boolean all;

        @Override
        protected Exit run(Session session) {
            List<JsonNode> capsules = session.api()
                    .list("/workspaces/" + session.workspace() + "/capsules?includeDestroyed=" + all, "capsules")
                    .toList();
            session.list(
                    "capsules",
                    capsules,
                    List.of("NAME", "STATUS", "REVISION", "ID"),
                    capsule -> List.of(
                            Json.text(capsule, "name"),
                            Cells.status(Json.text(capsule, "status")),
                            Cells.revision(capsule),
                            Json.text(capsule, "id")));
            return Exit.OK;
        }
    }

    @Command(name = "show", description = "Show a Capsule with its Outputs and Interfaces.")
    static final class Show extends CapsuleCommand {
        @Override
        protected Exit run(Session session) {
            JsonNode capsule = session.capsule(nameOrId);
            var offering = Offering.of(session, Json.text(capsule, "workspaceId"), Json.text(capsule, "id"));
            session.result(offering.addTo(Json.object().set("capsule", capsule)), out -> {
                Cells.fields(
                        out,
                        List.of(
                                List.of("Capsule", Json.text(capsule, "name")),
                                List.of("Id", Json.text(capsule, "id")),
                                List.of("Status", Cells.status(Json.text(capsule, "status"))),
                                List.of("Stale because", Cells.joined(capsule.path("staleReasons"))),
                                List.of("Source", sourceUrl(session, capsule)),
                                List.of("Path", Json.text(capsule, "path")),
                                List.of("Revision", Cells.revision(capsule))));
                offering.show(out);
            });
            return Exit.OK;
        }

        private static String sourceUrl(Session session, JsonNode capsule) {
            return Json.text(
                    session.api()
                            .get("/sources/" + Json.text(capsule, "sourceId"))
                            .path("source"),
                    "url");
        }
    }
}
