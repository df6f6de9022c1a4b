package dev.sepia.cli.server;

import dev.sepia.cli.shell.Action;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Shell;
import dev.sepia.core.access.Bootstrap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "bootstrap",
        description = {
            "Create the first operator and a Workspace, and print a token.",
            "Works on the database directly, with the server's settings. Run it again if the token is lost."
        })
public final class BootstrapCommand implements Action {
    @Option(
            names = "--workspace",
            required = true,
            paramLabel = "HANDLE",
            description = "The Workspace that the operator owns.")
    String workspace = "";

    @Override
    public Exit run(Shell shell) {
        Bootstrap.Login login = Ledger.bootstrap(workspace);
        shell.terminal()
                .err()
                .line(
                        "Operator ",
                        login.principal().value(),
                        " owns Workspace ",
                        login.workspace().value(),
                        ". Its token is shown only now:");
        shell.terminal().out().line(login.token());
        return Exit.OK;
    }
}
