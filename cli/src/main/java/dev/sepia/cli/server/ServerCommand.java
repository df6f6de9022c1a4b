package dev.sepia.cli.server;

import dev.sepia.api.ApiApplication;
import dev.sepia.cli.shell.Action;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Shell;
import picocli.CommandLine.Command;

@Command(
        name = "server",
        description = {
            "Run the API, the console and the MCP gateway.",
            "Needs SEPIA_DATABASE_URL, SEPIA_DATABASE_PASSWORD, SEPIA_KEYSET_FILE and SEPIA_TEMPORAL_ADDRESS."
        })
public final class ServerCommand implements Action {
    @Override
    public Exit run(Shell shell) throws InterruptedException {
        return Production.serve(shell, ApiApplication.class, 8081);
    }
}
