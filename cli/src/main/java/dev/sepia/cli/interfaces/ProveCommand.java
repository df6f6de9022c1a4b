package dev.sepia.cli.interfaces;

import dev.sepia.cli.client.Cells;
import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "prove", description = "Look again for the proof that an Interface's owner owns its URL.")
final class ProveCommand extends ClientCommand {
    @Parameters(paramLabel = "INTERFACE", description = "Its name or id.")
    String nameOrId = "";

    @Override
    protected Exit run(Session session) {
        String path = Lookup.path(Lookup.interfaceNamed(session, nameOrId));
        JsonNode reply = session.api().post(path + "/ownership/retry?wait=25", Json.object());
        JsonNode ownership = reply.path("ownership");
        List<List<?>> rows = List.of(
                List.of("Resource", Json.text(ownership, "resource")),
                List.of("Status", Json.text(ownership, "status")),
                List.of("Method", Json.text(ownership, "method")),
                List.of("Until", Json.text(ownership, "provedUntil")),
                List.of("Problem", Json.text(ownership.path("error"), "message")));
        session.result(reply, out -> Cells.fields(out, rows));
        return Json.text(ownership, "status").equals("proved") && !ownership.has("error") ? Exit.OK : Exit.FAILED;
    }
}
