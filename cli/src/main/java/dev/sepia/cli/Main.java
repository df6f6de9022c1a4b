package dev.sepia.cli;

import dev.sepia.cli.dev.DevCommand;
import dev.sepia.cli.server.BootstrapCommand;
import dev.sepia.cli.server.KeysetCommand;
import dev.sepia.cli.server.ServerCommand;
import dev.sepia.cli.server.WorkerCommand;
import dev.sepia.cli.shell.Shell;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

@Command(
        name = "sepia",
        synopsisSubcommandLabel = "COMMAND",
        description = "Installs OpenTofu modules from Git and hands them to people and agents as tools.",
        commandListHeading = "%nCommands:%n",
        footer = {
            "",
            "Examples:",
            "  sepia install https://git.example.test/team/notes.git --mcp mcp_url",
            "  sepia tools call notes__search_notes query=launch",
            "",
            "Client commands use SEPIA_URL, SEPIA_TOKEN and SEPIA_WORKSPACE, or else the",
            "running `sepia dev`. Exit codes: 0 done, 1 failed, 2 wrong usage, 3 waiting for",
            "approval, 4 not signed in or not allowed, 5 server unreachable, 6 drift found."
        })
public final class Main {
    private static final List<Class<?>> COMMANDS = List.of(
            DevCommand.class, ServerCommand.class, WorkerCommand.class, KeysetCommand.class, BootstrapCommand.class);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Main() {}

    public static void main(String[] arguments) {
        System.exit(run(Shell.system(), arguments));
    }

    /** Runs one command and returns its exit code. */
    public static int run(Shell shell, String... arguments) {
        // Describing a command to picocli takes milliseconds, so only the one that was asked for is described.
        List<Class<?>> named = COMMANDS.stream()
                .filter(command -> arguments.length > 0
                        && command.getAnnotation(Command.class).name().equals(arguments[0]))
                .toList();
        var sepia = new CommandLine(new Main());
        (named.isEmpty() ? COMMANDS : named).forEach(sepia::addSubcommand);
        return shell.execute(sepia, arguments);
    }
}
