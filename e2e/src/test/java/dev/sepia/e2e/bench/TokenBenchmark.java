package dev.sepia.e2e.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.ownership.Protected;
import dev.sepia.e2e.stack.CountingMcpServer;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Team;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** Audited token exchanges over HTTP. Run by {@code ./sepia bench}. */
class TokenBenchmark {
    private static final int CLIENTS = 16;
    private static final Duration WARM_UP = Duration.ofSeconds(45);
    private static final Duration MEASURED = Duration.ofSeconds(15);
    private static final String BODY = "{\"permission\":\"mcp.invoke\"}";

    /** Each statement of an exchange commits by itself, so PostgreSQL's count of transactions counts statements. */
    private static final String STATEMENTS = "select sum(xact_commit) from pg_stat_database";

    private final DevStack stack = DevStack.shared();
    private final Team team = stack.newTeam().join("admin");

    @Test
    void tokenExchange() throws Exception {
        try (var server = new CountingMcpServer()) {
            server.prove(Protected.proofOf(team));
            Protected target = Protected.declare(team, "tools", server.endpoint());
            target.ownership();

            long warmUp = load(target, WARM_UP);
            long before = number(STATEMENTS);
            long measured = load(target, MEASURED);
            long statements = number(STATEMENTS) - before;

            assertThat(number(
                            "select count(*) from audit_event where action = 'interface_token.issued' and target_id = '%s'"
                                    .formatted(target.id())))
                    .as("every exchange was audited")
                    .isEqualTo(warmUp + measured);
            System.out.printf(
                    """
                    Token exchange (%d clients, %d s after %d s to warm up, %d cores)
                      %d a second, %.2f SQL statements each
                    """,
                    CLIENTS,
                    MEASURED.toSeconds(),
                    WARM_UP.toSeconds(),
                    Runtime.getRuntime().availableProcessors(),
                    measured / MEASURED.toSeconds(),
                    (double) statements / measured);
        }
    }

    private long load(Protected target, Duration time) throws Exception {
        long end = System.nanoTime() + time.toNanos();
        long total = 0;
        try (var clients = Executors.newFixedThreadPool(CLIENTS)) {
            Callable<Long> client = () -> exchangeUntil(target, end);
            for (Future<Long> count : clients.invokeAll(Collections.nCopies(CLIENTS, client))) {
                total += count.get();
            }
        }
        return total;
    }

    /** A bare socket, because the clients share the cores with what they measure. */
    private long exchangeUntil(Protected target, long end) throws IOException {
        URI url = team.api().url();
        byte[] request = String.join(
                        "\r\n",
                        "POST /api/v1" + target.path() + "/token HTTP/1.1",
                        "Host: " + url.getAuthority(),
                        "Authorization: Bearer " + team.api().token(),
                        "Content-Type: application/json",
                        "Content-Length: " + BODY.length(),
                        "",
                        BODY)
                .getBytes(US_ASCII);
        try (var socket = new Socket(url.getHost(), url.getPort())) {
            socket.setTcpNoDelay(true);
            socket.setSoTimeout(30_000);
            var replies = new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII));
            long count = 0;
            for (; System.nanoTime() < end; count++) {
                socket.getOutputStream().write(request);
                readReply(replies);
            }
            return count;
        }
    }

    /** The body is chunked, so a line "0" and an empty one end it. */
    private static void readReply(BufferedReader replies) throws IOException {
        String line = replies.readLine();
        if (!line.startsWith("HTTP/1.1 200")) {
            throw new IOException("Unexpected reply: " + line);
        }
        while (!line.equals("0")) {
            line = replies.readLine();
        }
        replies.readLine();
    }

    private long number(String query) throws SQLException {
        try (var ledger = stack.database();
                var row = ledger.createStatement().executeQuery(query)) {
            row.next();
            return row.getLong(1);
        }
    }
}
