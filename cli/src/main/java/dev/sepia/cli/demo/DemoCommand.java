package dev.sepia.cli.demo;

import dev.sepia.cli.capsule.DestroyCommand;
import dev.sepia.cli.capsule.InstallCommand;
import dev.sepia.cli.dev.ClientFile;
import dev.sepia.cli.dev.LocalInstallation;
import dev.sepia.cli.dev.LoopbackPorts;
import dev.sepia.cli.shell.Action;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Printer;
import dev.sepia.cli.shell.Shell;
import dev.sepia.cli.shell.Style;
import dev.sepia.cli.tools.ToolsCommand;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "demo",
        description = {
            "Install an example from Git and call its tools.",
            "Starts afresh each time. On a terminal it then stays up until Ctrl-C."
        })
public final class DemoCommand implements Action {
    @Override
    public Exit run(Shell shell) throws IOException, InterruptedException {
        Printer out = shell.terminal().out();
        Path directory = shell.demoData();
        try (var installation = LocalInstallation.open(directory)) {
            installation.erase();
            out.line("Starting PostgreSQL, Temporal and Sepia.");
            ClientFile login = installation.start(0, Map.of());
            var client = new Shell(
                    Map.of(
                            "SEPIA_URL", login.url(),
                            "SEPIA_TOKEN", login.token(),
                            "SEPIA_WORKSPACE", login.workspace()),
                    shell.checkout(),
                    shell.terminal());
            Path repository = commit(shell.checkout().resolve("examples/notes"), directory.resolve("notes"));
            Path notebook = directory.resolve("notebook");
            // The example's server ends when its directory goes, which covers a stop in the middle of the install.
            installation.onStop(() -> FileSystemUtils.deleteRecursively(notebook));

            type(
                    client,
                    new InstallCommand(),
                    repository.toUri().toString(),
                    "--mcp",
                    "mcp_url",
                    "--delivery",
                    "oauth2",
                    "--issuer-var",
                    "issuer_url",
                    "--proof-var",
                    "ownership_proof",
                    "--runner-profile",
                    "host",
                    "--var",
                    "directory=" + notebook,
                    "--var",
                    "port=" + LoopbackPorts.remembered(directory.resolve("notebook-port")),
                    "--yes");
            installation.onStop(() -> type(client, new DestroyCommand(), "notes", "--yes"));
            type(client, new ToolsCommand(), "list");
            type(client, new ToolsCommand(), "call", "notes__add_note", "text=Sepia installed this notebook from Git.");
            type(client, new ToolsCommand(), "call", "notes__search_notes", "query=git");

            out.line();
            out.line(
                    Style.GREEN.on(
                            "Those calls went through the gateway to a server that OpenTofu started, each with a token for that server alone."));
            out.table(installation.links());
            if (shell.terminal().isAttended()) {
                out.line("Try `./sepia runs list` in another terminal. Ctrl-C destroys the example and stops Sepia.");
                throw installation.awaitCrash();
            }
            return Exit.OK;
        }
    }

    /** Shows the command as a person would type it, then runs it. */
    private static void type(Shell shell, Object command, String... arguments) {
        var commandLine = new CommandLine(command);
        String typed = Stream.of(arguments)
                .map(word -> word.contains(" ") ? "'" + word + "'" : word)
                .collect(Collectors.joining(" "));
        shell.terminal().out().line();
        shell.terminal().out().line(Style.CYAN.on("$ sepia " + commandLine.getCommandName() + " " + typed));
        if (shell.execute(commandLine, arguments) != Exit.OK.code()) {
            throw Exit.FAILED.because(
                    "The demo stopped there. Its log is " + shell.demoData().resolve("sepia.log") + ".");
        }
    }

    private static Path commit(Path example, Path repository) throws IOException, InterruptedException {
        FileSystemUtils.copyRecursively(example, repository);
        git(repository, "init", "--quiet", "--initial-branch=main");
        git(repository, "add", ".");
        git(
                repository,
                "-c",
                "user.name=Sepia",
                "-c",
                "user.email=demo@sepia.invalid",
                "commit",
                "--quiet",
                "--message=Add the notebook");
        return repository;
    }

    private static void git(Path repository, String... arguments) throws IOException, InterruptedException {
        var git = new ProcessBuilder(
                        Stream.concat(Stream.of("git"), Stream.of(arguments)).toList())
                .directory(repository.toFile())
                .inheritIO();
        // Without HOME, the user's hooks and commit signing stay out of it.
        git.environment().keySet().retainAll(Set.of("PATH"));
        if (git.start().waitFor() != 0) {
            throw Exit.FAILED.because("Git could not make a repository of the example in " + repository + ".");
        }
    }
}
