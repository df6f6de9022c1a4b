package dev.sepia.e2e.stack;

import static org.awaitility.Awaitility.await;

import dev.sepia.cli.dev.LocalTemporal;
import dev.sepia.cli.dev.LoopbackPorts;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.utility.DockerImageName;

/** Containers on fixed loopback ports, because Docker would pick others at a restart. */
final class ContainerServices implements Services {
    private final String password = UUID.randomUUID().toString();
    private final int postgresPort;
    private final int temporalPort;
    private final GenericContainer<?> postgres;
    private final GenericContainer<?> temporal;

    ContainerServices(Path directory) throws IOException {
        postgresPort = LoopbackPorts.remembered(directory.resolve("postgres-port"));
        temporalPort = LoopbackPorts.remembered(directory.resolve("temporal-port"));
        postgres = published("postgres:18", postgresPort, 5432)
                .withEnv(Map.of("POSTGRES_USER", "sepia", "POSTGRES_PASSWORD", password));
        temporal = published("temporalio/temporal:1.7.0", temporalPort, 7233)
                .withCommand(Stream.concat(
                                Stream.of("server", "start-dev", "--ip=0.0.0.0", "--db-filename=/tmp/temporal.db"),
                                LocalTemporal.SETTINGS.stream())
                        .toArray(String[]::new));
    }

    @Override
    public String jdbcUrl() {
        return "jdbc:postgresql://127.0.0.1:" + postgresPort + "/postgres";
    }

    @Override
    public String password() {
        return password;
    }

    @Override
    public String temporalAddress() {
        return "127.0.0.1:" + temporalPort;
    }

    @Override
    public void startPostgres() {
        start(postgres, "pg_isready", "--host=127.0.0.1");
    }

    @Override
    public void stopPostgres() {
        halt(postgres);
    }

    @Override
    public void killPostgres() {
        kill(postgres);
    }

    @Override
    public void startTemporal() {
        start(temporal, "temporal", "workflow", "count", "--query=SepiaPhase='ended'");
    }

    @Override
    public void stopTemporal() {
        halt(temporal);
    }

    @Override
    public void killTemporal() {
        kill(temporal);
    }

    /** Testcontainers' stop removes the container, and the next start makes a new one. */
    @Override
    public void eraseTemporal() {
        temporal.stop();
    }

    private static GenericContainer<?> published(String image, int outside, int inside) {
        GenericContainer<?> container = Scratch.closeAtExit(new GenericContainer<>(DockerImageName.parse(image)));
        container.setPortBindings(List.of("127.0.0.1:" + outside + ":" + inside));
        return container;
    }

    private static void start(GenericContainer<?> container, String... probe) {
        if (container.getContainerId() == null) {
            container.start();
        } else {
            container
                    .getDockerClient()
                    .startContainerCmd(container.getContainerId())
                    .exec();
        }
        await().atMost(Duration.ofMinutes(2))
                .until(() -> container.execInContainer(probe).getExitCode() == 0);
    }

    private static void halt(GenericContainer<?> container) {
        container.getDockerClient().stopContainerCmd(container.getContainerId()).exec();
    }

    private static void kill(GenericContainer<?> container) {
        container.getDockerClient().killContainerCmd(container.getContainerId()).exec();
    }
}
