package dev.sepia.cli.author;

import dev.sepia.cli.shell.Action;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Shell;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "validate",
        description = {
            "Check a repository's manifest, .well-known/takosumi.json.",
            "Lists every problem with its JSON path, and compares the manifest with its modules. It needs no server."
        })
public final class ValidateCommand implements Action {
    @Parameters(paramLabel = "DIR", arity = "0..1", description = "The repository's root. Default: this directory.")
    Path directory = Path.of(".");

    @Option(names = "--json", description = "Print the result as one JSON document.")
    boolean json;

    @Override
    public Exit run(Shell shell) throws IOException, InterruptedException {
        return new Validation(directory).report(shell.terminal().out(), json);
    }
}
