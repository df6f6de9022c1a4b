package dev.sepia.e2e.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.activities.fixtures.Programs;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** A real {@code sepia} process, with the heap that the launcher gives it. */
public final class SepiaProcess implements AutoCloseable {
    /** Benchmarks name the launcher, to measure the JVM as users get it. Stories use one that starts sooner. */
    private static final String LAUNCHER = System.getProperty("sepia.launcher");

    private final Process process;
    private final Path output;

    private SepiaProcess(Process process, Path output) {
        this.process = process;
        this.output = output;
    }

    public static SepiaProcess start(Map<String, String> environment, String... arguments) {
        return start(StartupCache.options(), environment, arguments);
    }

    static SepiaProcess start(List<String> jvmOptions, Map<String, String> environment, String... arguments) {
        var command = new ArrayList<>(LAUNCHER != null ? List.of(LAUNCHER) : java(jvmOptions));
        command.addAll(List.of(arguments));
        Path output = Scratch.folder(arguments[0]).resolve("output.log");
        var builder = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
        builder.environment()
                .put("SEPIA_OWNERSHIP_DNS_SERVERS", NameServer.shared().address());
        // A finished story's Git server is gone, and its port may be another's by the time that a poll is due.
        builder.environment().put("SEPIA_POLLING_INTERVAL", "1d");
        builder.environment().put("SEPIA_MONITORING_PORT", "0");
        // The usual 5 seconds would turn one pause of a busy machine into a server without tools.
        builder.environment().put("SEPIA_GATEWAY_LIST_TIMEOUT", "15s");
        builder.environment().putAll(environment);
        try {
            return Scratch.closeAtExit(new SepiaProcess(builder.start(), output));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public ProcessHandle handle() {
        return process.toHandle();
    }

    /** All that it has printed so far. */
    public String output() {
        try {
            return new String(Files.readAllBytes(output), UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Fails at once, with its output, if the process ends first. */
    public void awaitUntil(Callable<Boolean> condition) {
        await().atMost(Duration.ofMinutes(3))
                .failFast(() -> assertThat(process.isAlive()).as(this::output).isTrue())
                .until(condition);
    }

    CompletableFuture<Integer> exit() {
        return process.onExit().thenApply(Process::exitValue);
    }

    @CanIgnoreReturnValue
    public int awaitExit() {
        return exit().orTimeout(3, TimeUnit.MINUTES).join();
    }

    /** Sends a signal such as TERM, STOP or CONT. */
    public void signal(String name) {
        Programs.run(output.getParent(), "sh", "-c", "kill -" + name + " " + process.pid());
    }

    /** SIGKILL, to the JVM alone. */
    public void kill() {
        process.destroyForcibly();
        awaitExit();
    }

    @Override
    public void close() throws InterruptedException {
        process.destroy();
        if (!process.waitFor(20, TimeUnit.SECONDS)) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            kill();
        }
    }

    private static List<String> java(List<String> options) {
        var command = new ArrayList<>(List.of(
                ProcessHandle.current().info().command().orElseThrow(),
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:MetaspaceSize=256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+ExitOnOutOfMemoryError",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-Djdk.net.hosts.file=" + NameServer.shared().hostsFile()));
        command.addAll(options);
        command.addAll(List.of("-cp", productClassPath(), "dev.sepia.cli.Main"));
        return command;
    }

    private static String productClassPath() {
        return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.contains("test-classes") && !entry.endsWith("-tests.jar"))
                .collect(Collectors.joining(File.pathSeparator));
    }
}
