package dev.sepia.e2e.stack;

import com.google.common.base.Suppliers;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.activities.fixtures.GitHttpsServer;
import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.cli.dev.LocalPostgres;
import dev.sepia.cli.dev.LocalTemporal;
import dev.sepia.cli.dev.LoopbackPorts;
import dev.sepia.core.sealing.Keysets;
import dev.sepia.core.source.GitUrl;
import dev.sepia.workflows.TemporalConnection;
import io.temporal.client.WorkflowClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Sepia as it runs in production: PostgreSQL, Temporal, {@code sepia server} and {@code sepia worker}, each a process
 * that a story may stop. A story leaves the shared one as it found it, with {@link #WORKER} alone running.
 */
public final class Cluster extends Stack {
    /** The name of the worker that a Cluster starts with. */
    public static final String WORKER = "first";

    private static final Supplier<Cluster> SHARED = Suppliers.memoize(() -> start(Map.of()));

    private final Path directory = Scratch.folder("cluster");
    private final GitHttpsServer git = Scratch.closeAtExit(GitHttpsServer.start(authority()));
    private final Map<String, String> environment = new HashMap<>();
    private final Map<String, SepiaProcess> workers = new HashMap<>();
    private final Map<URI, SepiaProcess> servers = new HashMap<>();
    private final TemporalConnection connection;
    private final Api operator;
    private final String firstOwnerLink;
    private LocalPostgres postgres;
    private LocalTemporal temporal;

    private Cluster(Map<String, String> settings) throws IOException, InterruptedException {
        startPostgres();
        startTemporal();
        connection = Scratch.closeAtExit(new TemporalConnection(temporal.address(), "default", false, null));
        Path keyset = directory.resolve("keyset.json");
        Keysets.create(keyset);
        environment.put("SEPIA_KEYSET_FILE", keyset.toString());
        environment.put("SEPIA_DATABASE_URL", postgres.jdbcUrl());
        environment.put("SEPIA_DATABASE_PASSWORD", postgres.password());
        environment.put("SEPIA_TEMPORAL_ADDRESS", temporal.address());
        environment.put("SEPIA_TOFU_PROVIDER_MIRROR", ProviderMirror.directory().toString());
        environment.put("SEPIA_OUTBOUND_ALLOW", "127.0.0.1");
        environment.put("SEPIA_OUTBOUND_CA_FILE", authority().pemFile().toString());
        environment.put("SEPIA_RUNS_LEASE_TIMEOUT", "5s");
        environment.putAll(settings);

        var bootstrap = SepiaProcess.start(environment, "bootstrap", "--workspace", "operations");
        launchWorker(WORKER, Map.of());
        URI url = startServer();
        if (bootstrap.awaitExit() != 0) {
            throw new IllegalStateException(bootstrap.output());
        }
        firstOwnerLink = bootstrap
                .output()
                .lines()
                .filter(line -> line.contains("/welcome?"))
                .findFirst()
                .orElseThrow();
        operator = new Api(url, bootstrap.output().lines().toList().getLast());
        awaitReady(worker());
    }

    public static Cluster shared() {
        return SHARED.get();
    }

    /** The settings are environment variables for every server and worker. */
    public static Cluster start(Map<String, String> settings) {
        try {
            return new Cluster(settings);
        } catch (IOException | InterruptedException failure) {
            throw new IllegalStateException(failure);
        }
    }

    @Override
    public Api operator() {
        return operator;
    }

    @Override
    public WorkflowClient temporal() {
        return connection.client();
    }

    @Override
    public Connection database() throws SQLException {
        return DriverManager.getConnection(postgres.jdbcUrl(), postgres.user(), postgres.password());
    }

    /** As {@code sepia bootstrap} printed it. */
    public String firstOwnerLink() {
        return firstOwnerLink;
    }

    /** Production refuses {@code file://}, so repositories are served over HTTPS. */
    public GitUrl serve(TestRepository repository) {
        return git.serve(UUID.randomUUID() + ".git", repository);
    }

    /** Starts one more {@code sepia server}, and returns its address once it answers. */
    public URI startServer() {
        return startServer(_ -> Map.of()).url();
    }

    public record Server(URI url, SepiaProcess process) {}

    /** The same, with settings of its own that may depend on its address. */
    public Server startServer(Function<URI, Map<String, String>> settings) {
        try {
            int port = LoopbackPorts.remembered(directory.resolve("port-" + UUID.randomUUID()));
            var api = new Api(URI.create("http://127.0.0.1:" + port), "");
            environment.putIfAbsent("SEPIA_PUBLIC_URL", api.url().toString());
            Map<String, String> own = with(settings.apply(api.url()));
            own.put("SEPIA_PORT", Integer.toString(port));
            var process = SepiaProcess.start(own, "server");
            process.awaitUntil(() -> answers(api));
            servers.put(api.url(), process);
            return new Server(api.url(), process);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public SepiaProcess server(URI url) {
        return servers.get(url);
    }

    public SepiaProcess worker() {
        return worker(WORKER);
    }

    /** The latest process of that name. */
    public SepiaProcess worker(String name) {
        return workers.get(name);
    }

    /** The same name means the same directory, and so a restart. Returns once the worker takes work. */
    @CanIgnoreReturnValue
    public SepiaProcess startWorker(String name, Map<String, String> settings) {
        return awaitReady(launchWorker(name, settings));
    }

    /** The same, without the wait. */
    @CanIgnoreReturnValue
    public SepiaProcess launchWorker(String name, Map<String, String> settings) {
        Map<String, String> own = with(settings);
        own.put("SEPIA_WORKER_DIRECTORY", directory.resolve(name).toString());
        workers.put(name, SepiaProcess.start(own, "worker"));
        return worker(name);
    }

    /** Where that worker keeps the files of a plan and of its apply. */
    public Path runDirectory(String worker, RunJson plan) {
        return directory.resolve(worker).resolve("runs").resolve(plan.id());
    }

    public void stopPostgres() {
        postgres.close();
    }

    public void startPostgres() throws IOException, InterruptedException {
        postgres = Scratch.closeAtExit(LocalPostgres.start(directory.resolve("postgres")));
    }

    public void stopTemporal() {
        temporal.close();
    }

    /** Makes a stopped Temporal forget every workflow and Schedule. */
    public void eraseTemporal() throws IOException {
        for (String suffix : new String[] {"", "-wal", "-shm"}) {
            Files.deleteIfExists(directory.resolve("temporal").resolve("temporal.db" + suffix));
        }
    }

    public void startTemporal() throws IOException, InterruptedException {
        temporal = Scratch.closeAtExit(LocalTemporal.start(directory.resolve("temporal")));
    }

    private Map<String, String> with(Map<String, String> settings) {
        var all = new HashMap<>(environment);
        all.putAll(settings);
        return all;
    }

    @CanIgnoreReturnValue
    private static SepiaProcess awaitReady(SepiaProcess worker) {
        worker.awaitUntil(() -> worker.output().contains("Started WorkerApplication"));
        return worker;
    }

    private static boolean answers(Api api) {
        try {
            return api.get("/capabilities").status() < 500;
        } catch (UncheckedIOException notYet) {
            return false;
        }
    }
}
