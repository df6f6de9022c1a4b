package dev.sepia.cli;

import dev.sepia.cli.account.LoginCommand;
import dev.sepia.cli.account.LogoutCommand;
import dev.sepia.cli.account.MembersCommand;
import dev.sepia.cli.account.TokensCommand;
import dev.sepia.cli.author.ValidateCommand;
import dev.sepia.cli.capsule.CapsulesCommand;
import dev.sepia.cli.capsule.DependenciesCommand;
import dev.sepia.cli.capsule.DestroyCommand;
import dev.sepia.cli.capsule.DriftCommand;
import dev.sepia.cli.capsule.InspectCommand;
import dev.sepia.cli.capsule.InstallCommand;
import dev.sepia.cli.capsule.RollbackCommand;
import dev.sepia.cli.capsule.StateCommand;
import dev.sepia.cli.capsule.UpdateCommand;
import dev.sepia.cli.credential.CredentialsCommand;
import dev.sepia.cli.demo.DemoCommand;
import dev.sepia.cli.dev.DevCommand;
import dev.sepia.cli.interfaces.AppsCommand;
import dev.sepia.cli.interfaces.InterfacesCommand;
import dev.sepia.cli.interfaces.WhyCommand;
import dev.sepia.cli.run.ApproveCommand;
import dev.sepia.cli.run.CancelCommand;
import dev.sepia.cli.run.RecoverCommand;
import dev.sepia.cli.run.RejectCommand;
import dev.sepia.cli.run.ResolveCommand;
import dev.sepia.cli.run.RetryCommand;
import dev.sepia.cli.run.RunsCommand;
import dev.sepia.cli.server.BootstrapCommand;
import dev.sepia.cli.server.KeysetCommand;
import dev.sepia.cli.server.ServerCommand;
import dev.sepia.cli.server.WorkerCommand;
import dev.sepia.cli.shell.Shell;
import dev.sepia.cli.source.SourcesCommand;
import dev.sepia.cli.tools.ConfirmationsCommand;
import dev.sepia.cli.tools.ConnectCommand;
import dev.sepia.cli.tools.ToolsCommand;
import dev.sepia.cli.tools.TraceCommand;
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
            "running `sepia dev`, or else what `sepia login` saved.",
            "Exit codes: 0 done, 1 failed, 2 wrong usage, 3 waiting for approval,",
            "4 not signed in or not allowed, 5 server unreachable, 6 drift found."
        })
public final class Main {
    private static final List<Class<?>> COMMANDS = List.of(
            DemoCommand.class,
            DevCommand.class,
            InspectCommand.class,
            LoginCommand.class,
            LogoutCommand.class,
            InstallCommand.class,
            UpdateCommand.class,
            DestroyCommand.class,
            DriftCommand.class,
            RollbackCommand.class,
            CapsulesCommand.class,
            CredentialsCommand.class,
            StateCommand.class,
            SourcesCommand.class,
            DependenciesCommand.class,
            RunsCommand.class,
            ApproveCommand.class,
            RejectCommand.class,
            CancelCommand.class,
            RetryCommand.class,
            ResolveCommand.class,
            RecoverCommand.class,
            InterfacesCommand.class,
            WhyCommand.class,
            AppsCommand.class,
            ToolsCommand.class,
            ValidateCommand.class,
            MembersCommand.class,
            TokensCommand.class,
            ConfirmationsCommand.class,
            TraceCommand.class,
            ConnectCommand.class,
            ServerCommand.class,
            WorkerCommand.class,
            KeysetCommand.class,
            BootstrapCommand.class);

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
