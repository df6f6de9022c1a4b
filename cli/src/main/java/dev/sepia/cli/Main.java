package dev.sepia.cli;

import static java.util.Objects.requireNonNullElse;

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
import dev.sepia.cli.capsule.OutputsCommand;
import dev.sepia.cli.capsule.RollbackCommand;
import dev.sepia.cli.capsule.StateCommand;
import dev.sepia.cli.capsule.UpdateCommand;
import dev.sepia.cli.connection.ConnectionsCommand;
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
import dev.sepia.cli.server.DoctorCommand;
import dev.sepia.cli.server.KeysetCommand;
import dev.sepia.cli.server.ServerCommand;
import dev.sepia.cli.server.WorkerCommand;
import dev.sepia.cli.shell.CompletionCommand;
import dev.sepia.cli.shell.Shell;
import dev.sepia.cli.source.SourcesCommand;
import dev.sepia.cli.tools.ConfirmationsCommand;
import dev.sepia.cli.tools.ConnectCommand;
import dev.sepia.cli.tools.ToolsCommand;
import dev.sepia.cli.tools.TraceCommand;
import dev.sepia.cli.workspace.ApiCommand;
import dev.sepia.cli.workspace.AuditCommand;
import dev.sepia.cli.workspace.PolicyCommand;
import dev.sepia.cli.workspace.StatusCommand;
import dev.sepia.cli.workspace.WorkspacesCommand;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

@Command(
        name = "sepia",
        synopsisSubcommandLabel = "COMMAND",
        description = "Installs OpenTofu modules from Git and hands them to people and agents as tools.",
        commandListHeading = "",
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
    private record Section(String heading, List<Class<?>> commands) {}

    private static final List<Section> SECTIONS = List.of(
            new Section(
                    "Start",
                    List.of(
                            DemoCommand.class,
                            DevCommand.class,
                            LoginCommand.class,
                            LogoutCommand.class,
                            StatusCommand.class)),
            new Section(
                    "Capsules",
                    List.of(
                            InspectCommand.class,
                            InstallCommand.class,
                            UpdateCommand.class,
                            RollbackCommand.class,
                            DestroyCommand.class,
                            DriftCommand.class,
                            CapsulesCommand.class,
                            OutputsCommand.class,
                            StateCommand.class,
                            SourcesCommand.class,
                            DependenciesCommand.class)),
            new Section(
                    "Runs",
                    List.of(
                            RunsCommand.class,
                            ApproveCommand.class,
                            RejectCommand.class,
                            CancelCommand.class,
                            RetryCommand.class,
                            ResolveCommand.class,
                            RecoverCommand.class)),
            new Section(
                    "Interfaces and tools",
                    List.of(
                            InterfacesCommand.class,
                            WhyCommand.class,
                            AppsCommand.class,
                            ToolsCommand.class,
                            ConnectionsCommand.class,
                            ConfirmationsCommand.class,
                            TraceCommand.class,
                            ConnectCommand.class)),
            new Section(
                    "Workspace",
                    List.of(
                            WorkspacesCommand.class,
                            MembersCommand.class,
                            TokensCommand.class,
                            CredentialsCommand.class,
                            PolicyCommand.class,
                            AuditCommand.class)),
            new Section(
                    "Operation",
                    List.of(
                            ServerCommand.class,
                            WorkerCommand.class,
                            DoctorCommand.class,
                            KeysetCommand.class,
                            BootstrapCommand.class)),
            new Section("More", List.of(ValidateCommand.class, ApiCommand.class, CompletionCommand.class)));

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    private Main() {}

    public static void main(String[] arguments) {
        System.exit(run(Shell.system(), arguments));
    }

    /** Runs one command and returns its exit code. */
    public static int run(Shell shell, String... arguments) {
        String[] words = Arguments.inOrder(arguments);
        return shell.execute(describe(words.length == 0 ? "" : words[0]), words);
    }

    /** Describing a command to picocli takes milliseconds, so the others are left out unless they are needed. */
    static CommandLine describe(String asked) {
        List<Class<?>> all = SECTIONS.stream()
                .flatMap(section -> section.commands().stream())
                .toList();
        List<Class<?>> named = all.stream()
                .filter(command -> command != CompletionCommand.class
                        && about(command).name().equals(asked))
                .toList();
        var sepia = new CommandLine(new Main());
        sepia.getCommandSpec()
                .version("sepia "
                        + requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "development"));
        sepia.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST, _ -> commandList());
        (named.isEmpty() ? all : named).forEach(sepia::addSubcommand);
        return sepia;
    }

    private static String commandList() {
        var text = new StringBuilder();
        for (Section section : SECTIONS) {
            text.append("%n%s:%n".formatted(section.heading()));
            section.commands().stream()
                    .map(Main::about)
                    .forEach(
                            command -> text.append("  %-14s %s%n".formatted(command.name(), command.description()[0])));
        }
        return text.toString();
    }

    private static Command about(Class<?> command) {
        return command.getAnnotation(Command.class);
    }
}
