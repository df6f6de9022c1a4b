package dev.sepia.cli.dev;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.sepia.cli.shell.CommandException;
import dev.sepia.cli.shell.Exit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A program that works on one data directory and does not outlive this JVM, however the JVM ends. */
final class ChildProcess implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(2);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(20);

    /** Interrupts the program once its input closes, which the kernel sees to even after SIGKILL of the JVM. */
    private static final String LIFELINE = "exec 3<&0; (read -r _ <&3; kill -INT $$ 2>/dev/null) & exec \"$@\"";

    private final String program;
    private final String dataArgument;
    private final Path log;
    private final CompletableFuture<CommandException> crash = new CompletableFuture<>();
    private @Nullable Process process;
    private volatile boolean closed;

    /** {@code dataArgument} names the data directory, so no unrelated process has it, whichever pid it was given. */
    ChildProcess(String program, String dataArgument, Path log) {
        this.program = program;
        this.dataArgument = dataArgument;
        this.log = log;
    }

    interface Readiness {
        boolean reached() throws IOException;
    }

    /** Ends what an earlier JVM left of this program on this data directory. */
    void stopLeftovers() {
        for (ProcessHandle leftover :
                ProcessHandle.allProcesses().filter(this::isSame).toList()) {
            leftover.destroy();
            awaitEnd(leftover);
        }
    }

    /** Runs the command line, with the data argument at its end, and returns once the program is ready. */
    void start(List<String> command, Readiness readiness) throws IOException, InterruptedException {
        Process started = spawn(command);
        Instant deadline = Instant.now().plus(START_LIMIT);
        while (!readiness.reached()) {
            if (started.waitFor(Duration.ofMillis(20))) {
                throw failure("stopped while it was starting");
            }
            if (Instant.now().isAfter(deadline)) {
                throw failure("was not ready after " + START_LIMIT.toSeconds() + " seconds");
            }
        }
        var _ = started.onExit().thenRun(() -> {
            if (!closed) {
                crash.complete(failure("stopped unexpectedly"));
            }
        });
    }

    void run(List<String> command) throws IOException, InterruptedException {
        if (spawn(command).waitFor() != 0) {
            throw failure("failed");
        }
    }

    /** Completes, with the explanation, if the program ends without having been asked to. */
    CompletableFuture<CommandException> crash() {
        return crash;
    }

    String output() {
        try {
            return new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (process != null) {
            try {
                process.getOutputStream().close();
            } catch (IOException e) {
                process.destroy();
            }
            awaitEnd(process.toHandle());
            process.onExit().join();
        }
    }

    private synchronized Process spawn(List<String> command) throws IOException {
        if (closed) {
            throw Exit.FAILED.because("Stopped before " + program + " had started.");
        }
        List<String> line = new ArrayList<>();
        if (System.getProperty("os.name").equals("Linux")) {
            // In a session of its own the program misses Ctrl-C, and so stays up until its users have stopped.
            line.add("setsid");
        }
        line.addAll(List.of("sh", "-c", LIFELINE, "sh"));
        line.addAll(command);
        line.add(dataArgument);
        if (Files.exists(log)) {
            Files.move(log, log.resolveSibling(log.getFileName() + ".previous"), StandardCopyOption.REPLACE_EXISTING);
        }
        var builder = new ProcessBuilder(line).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().keySet().retainAll(Set.of("PATH", "HOME"));
        builder.environment().put("LC_ALL", "C");
        process = builder.start();
        return process;
    }

    private boolean isSame(ProcessHandle candidate) {
        ProcessHandle.Info info = candidate.info();
        return info.command().filter(path -> path.contains("/" + program)).isPresent()
                && info.arguments()
                        .filter(arguments -> List.of(arguments).contains(dataArgument))
                        .isPresent();
    }

    /** Asks for the program's arguments, as a process that ended but has no parent to collect it still counts as alive. */
    private static void awaitEnd(ProcessHandle handle) {
        Instant deadline = Instant.now().plus(STOP_LIMIT);
        while (handle.isAlive() && handle.info().commandLine().isPresent()) {
            if (Instant.now().isAfter(deadline)) {
                handle.destroyForcibly();
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(10));
        }
    }

    private CommandException failure(String what) {
        List<String> lines = output().lines().toList();
        String ending = String.join("\n", lines.subList(Math.max(0, lines.size() - 5), lines.size()));
        return Exit.FAILED.because("%s %s. Its log, %s, ends with:%n%s".formatted(program, what, log, ending));
    }
}
