package dev.sepia.cli.client;

import dev.sepia.cli.shell.Action;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Shell;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that works through a server. */
public abstract class ClientCommand implements Action {
    @Option(names = "--json", description = "Print the result as one JSON document.")
    boolean json;

    @Option(
            names = {"-w", "--workspace"},
            paramLabel = "HANDLE",
            description = "The Workspace, if not your usual one.")
    @Nullable
    String workspace;

    protected abstract Exit run(Session session) throws IOException, InterruptedException;

    @Override
    public final Exit run(Shell shell) throws IOException, InterruptedException {
        Login login = Login.of(shell);
        return run(new Session(workspace == null ? login : login.in(workspace.strip()), shell, json));
    }
}
