package dev.sepia.cli.dev;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.api.ApiApplication;
import dev.sepia.cli.server.Applications;
import dev.sepia.cli.server.Dispatchers;
import dev.sepia.cli.shell.CommandException;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.PrivateFiles;
import dev.sepia.core.access.Bootstrap;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.account.Link;
import dev.sepia.core.account.OneTimeLinks;
import dev.sepia.core.installation.InstallationMode;
import dev.sepia.core.sealing.Keysets;
import dev.sepia.worker.WorkerApplication;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.slf4j.LoggerFactory;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.MapPropertySource;

/** PostgreSQL, Temporal, the API and a worker on one data directory. They stop in the reverse of their starting order. */
public final class LocalInstallation implements AutoCloseable {
    private final DataDirectory data;
    private final Deque<AutoCloseable> parts = new ConcurrentLinkedDeque<>();
    private final List<List<String>> links = new ArrayList<>();
    private CompletableFuture<CommandException> crash = new CompletableFuture<>();

    private LocalInstallation(DataDirectory data) {
        this.data = data;
        onStop(data);
    }

    /** Takes the directory's lock. From here on, a signal to the JVM stops whatever has started. */
    public static LocalInstallation open(Path directory) throws IOException {
        var installation = new LocalInstallation(DataDirectory.lock(directory));
        Runtime.getRuntime().addShutdownHook(new Thread(installation::close, "sepia-stop"));
        return installation;
    }

    /** Forgets everything that earlier starts stored. */
    public void erase() throws IOException {
        data.erase();
    }

    /** Returns once it is ready. With port 0 the API takes its last port, or a free one. */
    @CanIgnoreReturnValue
    public ClientFile start(int requestedPort, Map<String, ?> extraSettings) throws IOException {
        int port = apiPort(requestedPort);
        String url = "http://" + LoopbackPorts.address(port);
        var postgres = new LocalPostgres(data.resolve("postgres"));
        var temporal = new LocalTemporal(data.resolve("temporal"));
        onStop(postgres);
        onStop(temporal);
        var postgresReady = inBackground(postgres::launch);
        var temporalReady = inBackground(temporal::launch);

        Map<String, Object> settings = settings(port, url, postgres, temporal);
        settings.putAll(extraSettings);
        // Spring reads its configuration classes while the two servers start, and waits only before it creates beans.
        var application = Applications.of(
                        InstallationMode.DEVELOPMENT, ApiApplication.class, WorkerApplication.class, Dispatchers.class)
                .registerShutdownHook(false)
                .initializers(starting -> starting.addBeanFactoryPostProcessor(_ -> {
                    postgresReady.join();
                    temporalReady.join();
                    denyOutbound(starting, postgres, temporal);
                }));
        var context = Applications.start(application, settings, "The log is " + log() + ".");
        onStop(context);

        onStop(data::withdrawClientFile);
        crash = postgres.crash().applyToEither(temporal.crash(), first -> first);
        ClientFile client = ClientFile.write(data, context.getBean(Bootstrap.class), url, temporal.address());
        var signIn = context.getBean(OneTimeLinks.class)
                .forOperator(new PrincipalId(client.principal()), Link.Purpose.SIGN_IN);
        links.add(List.of("  Console (signs you in, once)", url + signIn.path()));
        links.add(List.of("  API", url + "/api/v1/openapi.json"));
        links.add(List.of("  MCP", url + "/mcp/workspaces/" + client.workspace()));
        links.add(List.of("  Temporal UI", temporal.ui().toString()));
        links.add(List.of("  Token", data.clientFile().toString()));
        links.add(List.of("  Log", log().toString()));
        return client;
    }

    /** Rows of a label and an address, for a person to follow. */
    public List<List<String>> links() {
        return List.copyOf(links);
    }

    /** Returns only if PostgreSQL or Temporal ends by itself. */
    public CommandException awaitCrash() {
        return crash.join();
    }

    /** The part stops before everything that was started ahead of it. */
    public void onStop(AutoCloseable part) {
        parts.push(part);
    }

    @Override
    public synchronized void close() {
        while (!parts.isEmpty()) {
            try {
                parts.pop().close();
            } catch (Exception failure) {
                LoggerFactory.getLogger(LocalInstallation.class).warn("A part did not stop cleanly", failure);
            }
        }
    }

    private int apiPort(int requested) throws IOException {
        if (requested != 0) {
            PrivateFiles.write(data.resolve("port"), requested + "\n");
        }
        int port = LoopbackPorts.remembered(data.resolve("port"));
        if (requested != 0 && port != requested) {
            throw Exit.FAILED.because("Port " + requested + " is not free. Choose another, or leave --port out.");
        }
        return port;
    }

    private Map<String, Object> settings(int port, String url, LocalPostgres postgres, LocalTemporal temporal) {
        Path keyset = data.resolve("keyset.json");
        if (Files.notExists(keyset)) {
            Keysets.create(keyset);
        }
        Map<String, Object> settings = new HashMap<>();
        settings.put("sepia.host", LoopbackPorts.HOST);
        settings.put("sepia.port", port);
        settings.put("sepia.public-url", url);
        settings.put("sepia.control-mcp.enabled", true);
        settings.put("sepia.keyset-file", keyset);
        settings.put("sepia.database.url", postgres.jdbcUrl());
        settings.put("sepia.database.user", postgres.user());
        settings.put("sepia.database.password", postgres.password());
        settings.put("sepia.temporal.address", temporal.address());
        settings.put("sepia.temporal.namespace", "default");
        settings.put("sepia.temporal.tls", false);
        settings.put("sepia.temporal.ui-url", temporal.ui().toString());
        settings.put("sepia.worker.drain-timeout", "30s");
        settings.put("sepia.worker.directory", data.resolve("worker"));
        settings.put("logging.file.name", log());
        settings.put("logging.threshold.console", "OFF");
        settings.put("logging.register-shutdown-hook", false);
        settings.put("logging.pattern.correlation", "[%X{requestId}%X{planRunId}] ");
        return settings;
    }

    private Path log() {
        return data.resolve("sepia.log");
    }

    private static void denyOutbound(
            ConfigurableApplicationContext context, LocalPostgres postgres, LocalTemporal temporal) {
        List<String> addresses = new ArrayList<>(temporal.allAddresses());
        addresses.add(postgres.address());
        Optional.ofNullable(context.getEnvironment().getProperty("sepia.outbound.deny"))
                .ifPresent(addresses::add);
        context.getEnvironment()
                .getPropertySources()
                .addFirst(new MapPropertySource("dev", Map.of("sepia.outbound.deny", String.join(",", addresses))));
    }

    private interface Launch {
        void run() throws IOException, InterruptedException;
    }

    private static CompletableFuture<Void> inBackground(Launch launch) {
        return CompletableFuture.runAsync(
                () -> {
                    try {
                        launch.run();
                    } catch (IOException | InterruptedException failure) {
                        throw new CompletionException(failure);
                    }
                },
                Thread::startVirtualThread);
    }
}
