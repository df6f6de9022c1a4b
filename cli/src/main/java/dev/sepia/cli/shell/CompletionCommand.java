package dev.sepia.cli.shell;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "completion",
        description = "Print the script that completes commands in bash and zsh.",
        footer = {"", "Example, for ~/.bashrc or ~/.zshrc:", "  source <(sepia completion)"})
public final class CompletionCommand implements Action {
    @Spec
    @Nullable
    CommandSpec self;

    @Override
    public Exit run(Shell shell) throws IOException {
        CommandSpec sepia = requireNonNull(self).root();
        shell.terminal().out().paragraph("", AutoComplete.bash(sepia.name(), sepia.commandLine()));
        return Exit.OK;
    }
}
