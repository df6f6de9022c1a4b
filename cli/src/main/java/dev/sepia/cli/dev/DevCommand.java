package dev.sepia.cli.dev;

import dev.sepia.cli.server.Variables;
import dev.sepia.cli.shell.Action;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Printer;
import dev.sepia.cli.shell.Shell;
import dev.sepia.cli.shell.Style;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "dev",
        description = {
            "Run all of Sepia on this machine, with durable data.",
            "Starts PostgreSQL, Temporal with its UI, the API and a worker, then writes DIR/client.json."
        })
public final class DevCommand implements Action {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Where everything is kept. Default: .sepia/dev in the checkout.")
    @Nullable
    Path data;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The API's port. Default: the last one, or any that is free.")
    int port;

    @Option(
            names = "--provider-mirror",
            paramLabel = "DIR",
            description = "Take OpenTofu providers from this directory.")
    @Nullable
    Path providerMirror;

    @Override
    public Exit run(Shell shell) throws IOException, InterruptedException {
        Map<String, Object> settings = new HashMap<>();
        if (providerMirror != null) {
            if (!Files.isDirectory(providerMirror)) {
                throw Exit.USAGE.because("The provider mirror " + providerMirror + " is not a directory.");
            }
            settings.put("sepia.tofu.provider-mirror", providerMirror.toRealPath());
        }
        if (port < 0 || port > 65_535) {
            throw Exit.USAGE.because("--port must be from 1 to 65535, or 0 for any free port.");
        }
        Path directory = Objects.requireNonNullElse(data, shell.devData())
                .toAbsolutePath()
                .normalize();
        Variables.misspellings(shell.environment())
                .forEach(problem -> shell.terminal().err().line(Style.YELLOW.on("Warning: "), problem));
        try (var installation = LocalInstallation.open(directory)) {
            shell.terminal().err().line("Starting Sepia in ", directory);
            installation.start(port, settings);
            Printer out = shell.terminal().out();
            out.line(Style.GREEN.on("Sepia is ready."), " Ctrl-C stops it.");
            out.table(installation.links());
            throw installation.awaitCrash();
        }
    }
}
