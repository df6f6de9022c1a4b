package dev.sepia.e2e.bench;

import static dev.sepia.e2e.stack.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.core.json.Json;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** The requests that agents make all day: token exchange, the list of Interfaces, and a tool call. */
class RequestBenchmark {
    private static final AtomicLong CALLS = new AtomicLong();

    private final DevStack stack = DevStack.shared();
    private final Team team = stack.newTeam().join("admin");

    @Test
    void tokenExchange() throws IOException, SQLException {
        try (var server = Baseline.mcpServer("sepia-ownership=" + team.workspaceId())) {
            Http route = api(team, Declared.server(team, "echo", server.url(), "oauth2") + "/token");
            String request = "{\"permission\": \"mcp.invoke\"}";
            Runnable exchange = () -> route.post(request);
            Samples.warmUp(exchange);
            try (var nginx = Baseline.nginxServing(route.post(request))) {
                List<Samples> rates = Samples.inTurns(Samples.CLIENTS, new Http(nginx.url(), Map.of())::get, exchange);
                System.out.printf(
                        "%nToken exchange, 16 clients, audited (%d SQL statements each)%n", statementsOf(exchange));
                print("static reply from nginx", rates.get(0), rates.get(0));
                print("Sepia", rates.get(1), rates.get(0));
            }
        }
    }

    @Test
    void listOfInterfaces() throws IOException, SQLException {
        Http few = firstPage(team, 100);
        Http many = firstPage(stack.newTeam().join("admin"), 1000);
        Samples.warmUp(few::get);
        try (var nginx = Baseline.nginxServing(few.text())) {
            List<Samples> rates =
                    Samples.inTurns(Samples.CLIENTS, new Http(nginx.url(), Map.of())::get, few::get, many::get);
            System.out.printf(
                    "%nList of 100 authorised Interfaces, 16 clients, nothing changing (%d kB)%n",
                    few.text().length() / 1000);
            print("static reply from nginx", rates.get(0), rates.get(0));
            print("Sepia, among 100", rates.get(1), rates.get(0));
            print("Sepia, among 1,000", rates.get(2), rates.get(0));
        }
        try (var amnesia = new Amnesia(stack)) {
            var amongFew = new Samples();
            var amongMany = new Samples();
            for (int change = 0; change < 1000; change++) {
                amnesia.run();
                amongFew.time(few::get);
                amongMany.time(many::get);
            }
            System.out.printf(
                    "  one client's first list after a change: %.2f ms among 100, %.2f ms among 1,000%n",
                    amongFew.median(), amongMany.median());
        }
    }

    @Test
    void toolCall() throws IOException, SQLException {
        try (var server = Baseline.mcpServer("");
                var nginx = Baseline.nginxInFrontOf(server);
                var stateful = Baseline.supergateway("--stateful");
                var stateless = Baseline.supergateway();
                var disk = new Amnesia(stack)) {
            Declared.server(team, "echo", server.url(), "none");
            String gateway = team.api().url() + "/mcp" + team.path();
            Runnable[] routes = {
                caller(server.url(), "echo"),
                caller(nginx.url(), "echo"),
                caller(stateful.url(), "echo"),
                caller(gateway, "echo__echo"),
                pinger(gateway)
            };
            Samples.warmUp(routes[2], 10);
            Samples.warmUp(routes[3], 90);
            var alone = new ArrayList<>(Samples.inTurns(1, routes));
            var together = new ArrayList<>(Samples.inTurns(Samples.CLIENTS, routes));
            Samples commit = Samples.inTurns(1, disk).getFirst();
            // This one comes last and by itself, because the processes that it starts outlast its turn.
            Runnable byProcess = caller(stateless.url(), "echo");
            alone.addAll(Samples.inTurns(1, byProcess));
            together.addAll(Samples.inTurns(Samples.CLIENTS, byProcess));
            System.out.printf("%nTool call: one client's median, and the rate of 16%n");
            List<String> names = List.of(
                    "direct",
                    "through nginx",
                    "supergateway --stateful",
                    "through Sepia, audited",
                    "Sepia, ping alone",
                    "supergateway");
            for (int route = 0; route < names.size(); route++) {
                System.out.printf(
                        "  %-25s %5.2f ms   adds %5.2f ms   %,7.0f/s   %.2f x supergateway --stateful%n",
                        names.get(route),
                        alone.get(route).median(),
                        alone.get(route).median() - alone.get(0).median(),
                        together.get(route).perSecond(),
                        together.get(route).perSecond() / together.get(2).perSecond());
            }
            System.out.printf("  a commit to PostgreSQL alone takes %.2f ms%n", commit.median());
        }
    }

    @AfterAll
    static void memory() throws IOException {
        String peak = Files.readAllLines(Path.of(
                        "/proc",
                        Long.toString(DevStack.shared().process().handle().pid()),
                        "status"))
                .stream()
                .filter(line -> line.startsWith("VmHWM"))
                .findFirst()
                .orElseThrow()
                .replaceAll("\\D", "");
        System.out.printf(
                "%nResident memory of the JVM of sepia dev, at its peak: %d MiB%n", Long.parseLong(peak) / 1024);
    }

    /** All clients share one session, as the calls of one agent do. */
    private Runnable caller(String url, String tool) {
        Map<String, String> headers = new HashMap<>(
                Map.of("Accept", "application/json, text/event-stream", "MCP-Protocol-Version", "2025-11-25"));
        if (url.startsWith(team.api().url() + "/")) {
            headers.put("Authorization", "Bearer " + team.api().token());
        }
        var endpoint = new Http(url, headers);
        var session = endpoint.post("""
                {"jsonrpc": "2.0", "id": 0, "method": "initialize", "params":
                 {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "bench", "version": "1"}}}""", reply -> reply.getFirstHeader("Mcp-Session-Id"));
        if (session != null) {
            headers.put(session.getName(), session.getValue());
        }
        String call = "{\"jsonrpc\": \"2.0\", \"method\": \"tools/call\", \"params\": {\"name\": \"" + tool
                + "\", \"arguments\": {\"text\": \"there and back\"}}, \"id\": ";
        return () -> {
            String reply = endpoint.post(call + CALLS.incrementAndGet() + "}");
            if (!reply.contains("there and back")) {
                throw new IllegalStateException(reply);
            }
        };
    }

    /** The least that Sepia can answer: it authenticates the caller, and does nothing else. */
    private Runnable pinger(String url) {
        Http endpoint = Http.bearing(team.api().token(), url);
        return () -> endpoint.post("{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"ping\"}");
    }

    private static Http firstPage(Team team, int interfaces) {
        for (int index = 0; index < interfaces; index++) {
            Declared.server(team, "tools" + index, "https://tools" + index + ".example.test/mcp", "none");
        }
        Http page = api(
                team,
                "/interfaces?type=mcp.server&phase=Resolved&permission=mcp.invoke&workspaceId=" + team.workspaceId());
        assertThat(Json.MAPPER.readTree(page.text()).get("interfaces")).hasSize(100);
        return page;
    }

    /** Counted in PostgreSQL's own log. */
    private long statementsOf(Runnable request) throws SQLException, IOException {
        Path log = stack.data().resolve("postgres/postgres.log");
        try (var database = stack.database();
                var statement = database.createStatement()) {
            statement.execute("alter system set log_statement = 'all'");
            statement.execute("select pg_reload_conf()");
            await().until(() -> statement.execute("select 'logging'")
                    && Files.readString(log).contains("'logging'"));
            for (int count = 0; count < 100; count++) {
                request.run();
            }
            statement.execute("alter system reset log_statement");
            statement.execute("select pg_reload_conf()");
        }
        return Math.round(Files.readAllLines(log).stream()
                        .filter(line -> line.contains("LOG:  execute"))
                        .count()
                / 100.0);
    }

    private static Http api(Team team, String path) {
        return Http.bearing(team.api().token(), team.api().url() + "/api/v1" + path);
    }

    private static void print(String name, Samples samples, Samples baseline) {
        System.out.printf(
                "  %-25s %,7.0f/s   median %5.2f ms   %.2f x static%n",
                name, samples.perSecond(), samples.median(), samples.perSecond() / baseline.perSecond());
    }
}
