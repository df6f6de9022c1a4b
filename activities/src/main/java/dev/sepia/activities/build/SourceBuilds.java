package dev.sepia.activities.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sepia.activities.archive.Archives;
import dev.sepia.activities.sandbox.Command;
import dev.sepia.activities.sandbox.RunDirectory;
import dev.sepia.activities.sandbox.Sandbox;
import dev.sepia.activities.sandbox.SupervisedProcess;
import dev.sepia.activities.sandbox.UntrustedFiles;
import dev.sepia.core.capsule.RunnerProfile;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installconfig.SourceBuild;
import dev.sepia.core.run.LogLine;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Runs a manifest's build commands, and brings their outputs into the checkout that is about to be planned. */
@Component
public final class SourceBuilds {
    private static final Path SHELL = Path.of("/bin/sh");
    /** The shell only finds the program on the PATH. It reads no argument as a command. */
    private static final List<String> EXECUTE = List.of("-c", "exec \"$@\" 2>&1", "sourceBuild");

    private static final Duration CANCELLATION_CHECK = Duration.ofMillis(200);
    private static final int LOGGED_BYTES = 64 << 10;

    private final Sandbox sandbox;

    SourceBuilds(Sandbox sandbox) {
        this.sandbox = sandbox;
    }

    public void run(
            RunDirectory run,
            SourceBuild build,
            RunnerProfile profile,
            Consumer<LogLine> log,
            BooleanSupplier cancelled)
            throws IOException {
        RunDirectory apart = run.createApart();
        copy(run.source(), _ -> true, apart);
        for (SourceBuild.Command command : build.commands()) {
            execute(apart, command, profile, log, cancelled);
        }
        List<Path> outputs = build.outputs().stream().map(Path::of).toList();
        outputs.forEach(output -> requireWritten(apart, output));
        copy(
                apart.source(),
                file -> outputs.stream().anyMatch(output -> file.startsWith(output) || output.startsWith(file)),
                run);
        requireLinksStayInside(run.source());
    }

    private void execute(
            RunDirectory apart,
            SourceBuild.Command command,
            RunnerProfile profile,
            Consumer<LogLine> log,
            BooleanSupplier cancelled)
            throws IOException {
        Path folder = apart.source()
                .resolve(requireNonNullElse(command.workingDirectory(), "."))
                .normalize();
        if (!UntrustedFiles.staysInside(folder, apart.source()) || !Files.isDirectory(folder)) {
            throw failure("Its workingDirectory " + command.workingDirectory() + " is no folder of the repository.");
        }
        String line = String.join(" ", command.argv());
        log.accept(LogLine.now("info", "Building: " + line));
        List<String> arguments =
                Stream.concat(EXECUTE.stream(), command.argv().stream()).toList();
        SupervisedProcess process = sandbox.start(
                apart,
                "command-" + apart.processes().size(),
                new Command(profile, SHELL, arguments, folder, Map.of(), List.of(), true));
        try {
            while (!process.awaitExit(CANCELLATION_CHECK)) {
                if (cancelled.getAsBoolean()) {
                    throw new CancellationException("The Run was cancelled.");
                }
            }
        } finally {
            process.kill();
            (tail(process.output()) + tail(process.errors()))
                    .lines()
                    .forEach(text -> log.accept(LogLine.now("info", text)));
        }
        int status = process.exitStatus().orElse(-1);
        if (status != 0) {
            throw failure("`%s` ended with the status %d. The Run's log has its output.".formatted(line, status));
        }
    }

    private static void requireWritten(RunDirectory apart, Path output) {
        Path file = apart.source().resolve(output);
        // Only a path with no link on the way lies inside itself.
        if (!UntrustedFiles.staysInside(file, file)) {
            throw failure("It left no file or folder at its output " + output + ".");
        }
    }

    /** Sepia itself reads files of the checkout, outside any sandbox. */
    private static void requireLinksStayInside(Path source) throws IOException {
        try (Stream<Path> links =
                Files.find(source, Integer.MAX_VALUE, (_, attributes) -> attributes.isSymbolicLink())) {
            links.filter(link -> Files.exists(link) && !UntrustedFiles.staysInside(link, source))
                    .findFirst()
                    .ifPresent(link -> {
                        throw failure("The link " + source.relativize(link) + " leads out of the repository.");
                    });
        }
    }

    private static void copy(Path from, Predicate<Path> include, RunDirectory into) throws IOException {
        Path archive = into.privateFile("build.tar.gz");
        try (OutputStream out = Files.newOutputStream(archive)) {
            Archives.pack(from, include, out);
        }
        try (InputStream in = Files.newInputStream(archive)) {
            Archives.unpack(in, into.source());
        }
        Files.delete(archive);
    }

    private static String tail(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(Math.max(0, Files.size(file) - LOGGED_BYTES));
            return new String(in.readNBytes(LOGGED_BYTES), UTF_8);
        }
    }

    private static SepiaException failure(String why) {
        return ErrorCode.FAILED_PRECONDITION.exception(
                "source_build_failed", "The manifest's sourceBuild failed. " + why);
    }
}
