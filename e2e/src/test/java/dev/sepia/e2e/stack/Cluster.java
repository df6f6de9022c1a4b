package dev.sepia.e2e.stack;

import com.google.common.base.Suppliers;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.activities.fixtures.GitHttpsServer;
import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.cli.dev.LoopbackPorts;
import dev.sepia.core.sealing.Keysets;
import dev.sepia.core.source.GitUrl;
import dev.sepia.workflows.TemporalConnection;
import io.temporal.client.WorkflowClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Sepia as it runs in production: PostgreSQL, Temporal, {@code sepia server} and {@code sepia worker}, each a process
 * that a story may stop. A story leaves the shared one as it found it, with {@link #WORKER} alone running.
 */
public final class Cluster extends Stack {
    /** The name of the worker that a Cluster starts with. */
    public static final String WORKER = "first";

    private static final Supplier<Cluster> SHARED = Suppliers.memoize(() -> start(Map.of()));

    private Path directory = Scratch.folder("cluster");
    private final GitHttpsServer git = Scratch.closeAtExit(GitHttpsServer.start(authority()));
    private final Map<String, String> environment = new HashMap<>();
    private final Map<String, SepiaProcess> workers = new HashMap<>();
    private final Map<URI, SepiaProcess> servers = new HashMap<>();

    private final Api operator;
    private final String firstOwnerLink;
    private TemporalConnection connection;
    private Services services = Services.in(directory);

    private Cluster(Map<String, String> settings) throws IOException, InterruptedException {
        startServices();
        Path keyset = directory.resolve("keyset.json");
        Keysets.create(keyset);
        environment.put("SEPIA_KEYSET_FILE", keyset.toString());

        environment.put("SEPIA_TOFU_PROVIDER_MIRROR", ProviderMirror.directory().toString());
        environment.put("SEPIA_OUTBOUND_ALLOW", "127.0.0.1");
        environment.put("SEPIA_OUTBOUND_CA_FILE", authority().pemFile().toString());
        environment.put("SEPIA_RUNS_LEASE_TIMEOUT", "5s");
        URI url = freeAddress();
        environment.put("SEPIA_PUBLIC_URL", url.toString());
        environment.putAll(settings);

        var bootstrap = SepiaProcess.start(environment, "bootstrap", "--workspace", "operations");
        launchWorker(WORKER, Map.of());
        startServer(url, Map.of());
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
        awaitWorker(WORKER);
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
        return DriverManager.getConnection(services.jdbcUrl(), "sepia", services.password());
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
        URI url = freeAddress();
        return startServer(url, settings.apply(url));
    }

    private URI freeAddress() {
        try {
            return URI.create(
                    "http://127.0.0.1:" + LoopbackPorts.remembered(directory.resolve("port-" + UUID.randomUUID())));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @CanIgnoreReturnValue
    private Server startServer(URI url, Map<String, String> settings) {
        Map<String, String> own = with(settings);
        own.put("SEPIA_PORT", Integer.toString(url.getPort()));
        var process = SepiaProcess.start(own, "server");
        process.awaitUntil(() -> answers(new Api(url, "")));
        servers.put(url, process);
        return new Server(url, process);
    }

    /** Starts a server that has ended again, at the same address and with the ordinary settings. */
    public void restartServer(URI url) {
        startServer(url, Map.of());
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
        launchWorker(name, settings);
        return awaitWorker(name);
    }

    /** The same, without the wait. */
    @CanIgnoreReturnValue
    public SepiaProcess launchWorker(String name, Map<String, String> settings) {
        Map<String, String> own = with(settings);
        own.put("SEPIA_WORKER_DIRECTORY", workerDirectory(name).toString());
        workers.put(name, SepiaProcess.start(own, "worker"));
        return worker(name);
    }

    @CanIgnoreReturnValue
    public SepiaProcess awaitWorker(String name) {
        SepiaProcess worker = worker(name);
        worker.awaitUntil(() -> worker.output().contains("Started WorkerApplication"));
        return worker;
    }

    public Path workerDirectory(String name) {
        return directory.resolve(name);
    }

    /** Where that worker keeps the files of a plan and of its apply. */
    public Path runDirectory(String worker, RunJson plan) {
        return workerDirectory(worker).resolve("runs").resolve(plan.id());
    }

    public void stopPostgres() {
        services.stopPostgres();
    }

    public void killPostgres() {
        services.killPostgres();
    }

    public void startPostgres() throws IOException, InterruptedException {
        services.startPostgres();
    }

    public void stopTemporal() {
        services.stopTemporal();
    }

    public void killTemporal() {
        services.killTemporal();
    }

    /** Makes a stopped Temporal forget every workflow and Schedule. */
    public void eraseTemporal() throws IOException {
        services.eraseTemporal();
    }

    public void startTemporal() throws IOException, InterruptedException {
        services.startTemporal();
    }

    /** What every server and worker is given. */
    public Map<String, String> settings() {
        return Map.copyOf(environment);
    }

    /** Loses every process and the workers' directories, and starts an empty PostgreSQL and an empty Temporal. */
    public void loseEverything() throws IOException, InterruptedException {
        Stream.concat(servers.values().stream(), workers.values().stream()).forEach(SepiaProcess::kill);
        stopPostgres();
        stopTemporal();
        directory = Scratch.folder("replacement");
        services = Services.in(directory);
        startServices();
    }

    /** Starts a worker, and a server where the operator's client expects it. */
    public void startAfresh() {
        launchWorker(WORKER, Map.of());
        startServer(operator.url(), Map.of());
        awaitWorker(WORKER);
    }

    private void startServices() throws IOException, InterruptedException {
        startPostgres();
        startTemporal();
        connection = Scratch.closeAtExit(new TemporalConnection(services.temporalAddress(), "default", false, null));
        environment.put("SEPIA_DATABASE_URL", services.jdbcUrl());
        environment.put("SEPIA_DATABASE_PASSWORD", services.password());
        environment.put("SEPIA_TEMPORAL_ADDRESS", services.temporalAddress());
    }

    private Map<String, String> with(Map<String, String> settings) {
        var all = new HashMap<>(environment);
        all.putAll(settings);
        return all;
    }

    private static boolean answers(Api api) {
        try {
            return api.get("/capabilities").status() < 500;
        } catch (UncheckedIOException notYet) {
            return false;
        }
    }
}
