package dev.sepia.cli.client;

import dev.sepia.cli.shell.Action;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Shell;
import java.io.IOException;
import picocli.CommandLine.Option;

/** A command that works through a server. */
public abstract class ClientCommand implements Action {
    @Option(names = "--json", description = "Print the result as one JSON document.")
    boolean json;

    protected abstract Exit run(Session session) throws IOException, InterruptedException;

    @Override
    public final Exit run(Shell shell) throws IOException, InterruptedException {
        return run(new Session(Login.of(shell), shell, json));
    }
}
