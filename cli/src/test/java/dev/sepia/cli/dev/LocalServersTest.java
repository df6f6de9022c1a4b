package dev.sepia.cli.dev;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalServersTest {
    @TempDir
    Path directory;

    @Test
    void postgresAsksForItsPasswordAndTakesOverFromAnEarlierServer() throws Exception {
        Path data = directory.resolve("with a space");
        try (var abandoned = LocalPostgres.start(data)) {
            assertThat(query(abandoned, "show fsync")).isEqualTo("on");
            assertThat(query(abandoned, "show listen_addresses")).isEqualTo("127.0.0.1");
            assertThatThrownBy(() -> DriverManager.getConnection(abandoned.jdbcUrl(), abandoned.user(), "wrong"))
                    .hasMessageContaining("password authentication failed");
            try (Connection connection = connect(abandoned)) {
                connection.createStatement().execute("create table kept as select 'still here' as note");
            }

            try (var successor = LocalPostgres.start(data)) {
                assertThat(successor.address()).isEqualTo(abandoned.address());
                assertThat(query(successor, "select note from kept")).isEqualTo("still here");
                await().atMost(Duration.ofMinutes(1)).until(abandoned.crash()::isDone);
            }
        }

        // The old pid now belongs to a process that has nothing to do with PostgreSQL.
        Process bystander = new ProcessBuilder("cat").start();
        Files.writeString(data.resolve("cluster/postmaster.pid"), bystander.pid() + "\n");
        try (var restarted = LocalPostgres.start(data)) {
            assertThat(query(restarted, "select note from kept")).isEqualTo("still here");
            assertThat(bystander.isAlive()).isTrue();
        } finally {
            bystander.destroy();
        }
    }

    @Test
    void temporalNamesEveryPortItListensOnAndFreesThemWhenClosed() throws Exception {
        List<Integer> ports;
        try (var temporal = LocalTemporal.start(directory)) {
            ports = temporal.allAddresses().stream()
                    .map(address -> URI.create("//" + address).getPort())
                    .toList();
            assertThat(ports).hasSize(7).noneMatch(LoopbackPorts::isFree);
        }
        assertThat(ports).allMatch(LoopbackPorts::isFree);
    }

    @Test
    void aRememberedPortIsKeptUntilSomethingElseTakesIt() throws IOException {
        Path file = directory.resolve("port");
        int port = LoopbackPorts.remembered(file);
        assertThat(LoopbackPorts.remembered(file)).isEqualTo(port);
        try (var _ = new ServerSocket(port, 1, InetAddress.ofLiteral(LoopbackPorts.HOST))) {
            assertThat(LoopbackPorts.remembered(file)).isNotEqualTo(port);
        }
    }

    private static Connection connect(LocalPostgres postgres) throws SQLException {
        return DriverManager.getConnection(postgres.jdbcUrl(), postgres.user(), postgres.password());
    }

    private static String query(LocalPostgres postgres, String sql) throws SQLException {
        try (Connection connection = connect(postgres);
                ResultSet result = connection.createStatement().executeQuery(sql)) {
            result.next();
            return result.getString(1);
        }
    }
}
