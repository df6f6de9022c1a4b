package dev.sepia.cli.run;

import dev.sepia.cli.client.Cells;
import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** A command about one Run. */
abstract class RunCommand extends ClientCommand {
    @Parameters(paramLabel = "RUN", description = "The Run's id.")
    String id = "";

    /** Asks for one transition, and reports the Run as it then is. */
    Exit request(Session session, String action, JsonNode body) {
        Run run = Run.in(session.api().post(Run.path(id) + "/" + action, body));
        session.result(
                run.document(),
                out -> out.line(
                        "The Run ",
                        run.id(),
                        " is ",
                        run.isInProgress() ? "stopping" : Cells.status(run.status()),
                        "."));
        return Exit.OK;
    }
}
