package dev.sepia.activities.proxy;

import dev.sepia.core.outbound.OutboundGuard;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.concurrent.Executors;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.unixdomain.server.UnixDomainServerConnector;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** Listens from its creation until it is closed, so it is there before the first Run and after the last has drained. */
@Component
public final class OutboundProxy implements AutoCloseable {
    static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    /** Some cloud APIs answer only when the work is done. */
    static final Duration IDLE_TIMEOUT = Duration.ofMinutes(30);

    private static final int MAX_CONNECTIONS = 2048;

    private final Path socket;
    private final Server server;

    public OutboundProxy(@Value("${sepia.worker.directory}") String workerDirectory, OutboundGuard guard)
            throws IOException {
        socket = Path.of(workerDirectory, "proxy", "proxy.sock").toAbsolutePath();
        server = new Server(threads());
        UnixDomainServerConnector connector = new UnixDomainServerConnector(server, 1, 1, http());
        connector.setIdleTimeout(IDLE_TIMEOUT.toMillis());
        connector.setAcceptQueueSize(MAX_CONNECTIONS);
        server.addConnector(connector);
        server.addBean(new NetworkConnectionLimit(MAX_CONNECTIONS, server));
        server.setHandler(new GuardedTunnels(guard, new GuardedForwarding(guard)));
        listen(connector);
    }

    /**
     * The socket is alone in its folder, which outlives the worker. Mount the folder, read-only, and a sandbox that is
     * still running finds a restarted worker's socket.
     */
    public Path socket() {
        return socket;
    }

    /** A socket's path may have 107 bytes and the worker's directory any number, so this binds through a short link. */
    private void listen(UnixDomainServerConnector connector) throws IOException {
        Path folder = Files.createDirectories(socket.resolveSibling(""));
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        Files.deleteIfExists(socket);
        Path temporary = Files.createTempDirectory("sepia");
        Path link = Files.createSymbolicLink(temporary.resolve("to"), folder);
        try {
            connector.setUnixDomainPath(link.resolve(socket.getFileName()));
            LifeCycle.start(server);
        } finally {
            Files.delete(link);
            Files.delete(temporary);
        }
    }

    private static QueuedThreadPool threads() {
        QueuedThreadPool threads = new QueuedThreadPool(16, 1);
        threads.setName("outbound-proxy");
        threads.setDaemon(true);
        threads.setReservedThreads(0);
        threads.setVirtualThreadsExecutor(Executors.newVirtualThreadPerTaskExecutor());
        return threads;
    }

    private static HttpConnectionFactory http() {
        HttpConfiguration configuration = new HttpConfiguration();
        configuration.setSendServerVersion(false);
        configuration.setSendDateHeader(false);
        configuration.setRequestHeaderSize(32 * 1024);
        // Paths are the destination's business: registries put %2F in theirs.
        configuration.setUriCompliance(UriCompliance.UNSAFE);
        return new HttpConnectionFactory(configuration);
    }

    @Override
    public void close() {
        LifeCycle.stop(server);
    }
}
