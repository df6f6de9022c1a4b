package dev.sepia.cli.run;

import dev.sepia.cli.shell.Terminal;
import java.io.IOException;
import picocli.CommandLine.Option;

/** The {@code --yes} of every command that would otherwise ask. */
public final class Consent {
    @Option(
            names = {"-y", "--yes"},
            description = "Go ahead without asking.")
    boolean yes;

    public boolean isGiven(Terminal terminal, String question) throws IOException {
        return yes || terminal.confirm(question);
    }
}
