package dev.sepia.cli.dev;

import com.sun.security.auth.module.UnixSystem;
import dev.sepia.cli.shell.CommandException;
import dev.sepia.cli.shell.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/** A durable PostgreSQL on loopback TCP that asks for a password. Its programs come from {@code PATH}. */
public final class LocalPostgres implements AutoCloseable {
    private static final String USER = "sepia";

    private final Path directory;
    private final Path cluster;
    private final int port;
    private final String password;
    private final ChildProcess server;

    /** Settles the address and the password. The server starts with {@link #launch}. */
    LocalPostgres(Path dataDirectory) throws IOException {
        directory = PrivateFiles.directory(dataDirectory);
        cluster = directory.resolve("cluster");
        server = new ChildProcess("postgres", "-D" + cluster, directory.resolve("postgres.log"));
        server.stopLeftovers();
        port = LoopbackPorts.remembered(directory.resolve("port"));
        Path passwordFile = directory.resolve("password");
        if (Files.notExists(passwordFile)) {
            PrivateFiles.write(passwordFile, UUID.randomUUID().toString());
        }
        password = Files.readString(passwordFile);
    }

    /** Creates the cluster if the directory has none, and returns once it accepts connections. */
    public static LocalPostgres start(Path dataDirectory) throws IOException, InterruptedException {
        var postgres = new LocalPostgres(dataDirectory);
        postgres.launch();
        return postgres;
    }

    public String address() {
        return LoopbackPorts.address(port);
    }

    public String jdbcUrl() {
        return "jdbc:postgresql://" + address() + "/postgres";
    }

    public String user() {
        return USER;
    }

    public String password() {
        return password;
    }

    @Override
    public void close() {
        server.close();
    }

    void launch() throws IOException, InterruptedException {
        if (Files.notExists(cluster)) {
            createCluster();
        }
        // No server runs on this cluster, but PostgreSQL would refuse to start if another process now had the old pid.
        Path status = cluster.resolve("postmaster.pid");
        Files.deleteIfExists(status);
        server.start(
                unprivileged(
                        "postgres",
                        "--listen_addresses=" + LoopbackPorts.HOST,
                        "--port=" + port,
                        "--unix_socket_directories=",
                        "--fsync=on",
                        "--jit=off"),
                () -> Files.exists(status) && Files.readString(status).contains("\nready"));
    }

    CompletableFuture<CommandException> crash() {
        return server.crash();
    }

    /** Builds it aside, so that an interrupted attempt is never taken for a cluster. */
    private void createCluster() throws IOException, InterruptedException {
        Path draft = directory.resolve("cluster.new");
        try (var initdb = new ChildProcess("initdb", "--pgdata=" + draft, directory.resolve("initdb.log"))) {
            initdb.stopLeftovers();
            FileSystemUtils.deleteRecursively(draft);
            initdb.run(unprivileged(
                    "initdb",
                    "--username=" + USER,
                    "--pwfile=" + directory.resolve("password"),
                    "--auth=scram-sha-256",
                    "--encoding=UTF8",
                    "--locale-provider=builtin",
                    "--builtin-locale=C.UTF-8"));
        }
        Files.move(draft, cluster, StandardCopyOption.ATOMIC_MOVE);
    }

    /** PostgreSQL refuses to run as root. In a new user namespace it is nobody, and still owns root's files. */
    private static List<String> unprivileged(String... command) {
        Stream<String> wrapper = new UnixSystem().getUid() == 0 ? Stream.of("unshare", "--user") : Stream.empty();
        return Stream.concat(wrapper, Stream.of(command)).toList();
    }
}
