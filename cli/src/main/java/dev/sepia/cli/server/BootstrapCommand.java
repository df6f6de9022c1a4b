package dev.sepia.cli.server;

import dev.sepia.cli.shell.Action;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Shell;
import dev.sepia.core.access.Bootstrap;
import dev.sepia.core.account.FirstOwner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "bootstrap",
        description = {
            "Create the first operator and a Workspace, and print a token and a sign-in link.",
            "Works on the database directly, with the server's settings. Run it again if they are lost."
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
        FirstOwner.Keys keys = Ledger.bootstrap(workspace);
        Bootstrap.Login login = keys.login();
        shell.terminal().err().line("To sign in with a browser, open this link within a day. It works once:");
        shell.terminal().err().line(keys.setupLink());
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
