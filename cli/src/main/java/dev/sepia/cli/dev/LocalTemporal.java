package dev.sepia.cli.dev;

import dev.sepia.cli.shell.CommandException;
import dev.sepia.cli.shell.PrivateFiles;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Temporal's development server and its UI on loopback, on a SQLite file. The program comes from {@code PATH}. */
public final class LocalTemporal implements AutoCloseable {
    /** The options of {@code start-dev} that have nothing to do with where it runs. */
    public static final List<String> SETTINGS = List.of(
            "--search-attribute=SepiaWorkspace=Keyword",
            "--search-attribute=SepiaCapsule=Keyword",
            "--search-attribute=SepiaPhase=Keyword",
            "--dynamic-config-value=frontend.enableServerVersionCheck=false",
            "--dynamic-config-value=matching.enableFairness=true",
            "--dynamic-config-value=matching.numTaskqueueReadPartitions=1",
            "--dynamic-config-value=matching.numTaskqueueWritePartitions=1",
            // Together these three cut the time between two activities about tenfold.
            "--dynamic-config-value=history.transferProcessorMaxPollRPS=1000",
            "--dynamic-config-value=system.enableActivityEagerExecution=true",
            "--sqlite-pragma=journal_mode=WAL",
            // A power cut may cost Temporal its last events. The reconciler restores them from the ledger.
            "--sqlite-pragma=synchronous=NORMAL");

    private static final Pattern INTERNAL_PORT = Pattern.compile("grpcPort: ([1-9]\\d*)");

    private final int port;
    private final int uiPort;
    private final int httpPort;
    private final int metricsPort;
    private final ChildProcess server;

    /** Settles the addresses. The server starts with {@link #launch}. */
    LocalTemporal(Path dataDirectory) throws IOException {
        Path directory = PrivateFiles.directory(dataDirectory);
        server = new ChildProcess(
                "temporal", "--db-filename=" + directory.resolve("temporal.db"), directory.resolve("temporal.log"));
        server.stopLeftovers();
        port = LoopbackPorts.remembered(directory.resolve("port"));
        uiPort = LoopbackPorts.remembered(directory.resolve("ui-port"));
        httpPort = LoopbackPorts.remembered(directory.resolve("http-port"));
        metricsPort = LoopbackPorts.remembered(directory.resolve("metrics-port"));
    }

    /** Returns once the namespace {@code default} and Sepia's search attributes exist. */
    public static LocalTemporal start(Path dataDirectory) throws IOException, InterruptedException {
        var temporal = new LocalTemporal(dataDirectory);
        temporal.launch();
        return temporal;
    }

    /** The frontend's host and port. */
    public String address() {
        return LoopbackPorts.address(port);
    }

    public URI ui() {
        return URI.create("http://" + LoopbackPorts.address(uiPort));
    }

    /** Every host and port that the running server listens on. It picks some itself, and logs them. */
    public List<String> allAddresses() {
        Stream<Integer> internal =
                INTERNAL_PORT.matcher(server.output()).results().map(match -> Integer.valueOf(match.group(1)));
        return Stream.concat(Stream.of(port, uiPort, httpPort, metricsPort), internal)
                .distinct()
                .map(LoopbackPorts::address)
                .toList();
    }

    @Override
    public void close() {
        server.close();
    }

    void launch() throws IOException, InterruptedException {
        server.start(
                Stream.concat(
                                Stream.of(
                                        "env",
                                        "GOGC=300",
                                        "temporal",
                                        "server",
                                        "start-dev",
                                        "--disable-config-file",
                                        "--log-config",
                                        "--ip=" + LoopbackPorts.HOST,
                                        "--port=" + port,
                                        "--ui-port=" + uiPort,
                                        "--http-port=" + httpPort,
                                        "--metrics-port=" + metricsPort),
                                SETTINGS.stream())
                        .toList(),
                () -> server.output().contains("Temporal UI:"));
    }

    CompletableFuture<CommandException> crash() {
        return server.crash();
    }
}
