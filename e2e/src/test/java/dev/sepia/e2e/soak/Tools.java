package dev.sepia.e2e.soak;

import static dev.sepia.e2e.stack.Patience.await;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.sepia.e2e.ownership.Protected;
import dev.sepia.e2e.soak.Findings.Promise;
import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.CountingMcpServer;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/** An MCP server and the calls to it. Each call carries a new ticket, so the server can say which ones reached it. */
final class Tools implements AutoCloseable {
    private static final String SHARED = "shared";
    private static final Duration BETWEEN_CALLS = Duration.ofMillis(50);

    private final CountingMcpServer server = CountingMcpServer.overTls();
    private final Set<String> proofs = ConcurrentHashMap.newKeySet();
    private final AtomicInteger tickets = new AtomicInteger();
    private final Set<Integer> forbidden = ConcurrentHashMap.newKeySet();
    private final Client client;
    private final Findings findings;
    private final Protected shared;

    Tools(Team team, Client client, Findings findings) throws IOException {
        this.client = client;
        this.findings = findings;
        prove(Protected.proofOf(team));
        shared = Protected.declare(team, SHARED, endpoint());
        shared.awaitReady();
    }

    String endpoint() {
        return server.endpoint();
    }

    synchronized void prove(String line) {
        proofs.add(line);
        server.prove(String.join("\n", proofs));
    }

    /** Grants the member a server, calls it for a while, revokes the grant and tries again, over and over. */
    void keepBusy(Team member, Random random, BooleanSupplier finished) {
        Map<String, ?> terms = Map.of(
                "subjectRef", Map.of("kind", "Principal", "id", member.principalId()),
                "permissions", List.of("mcp.invoke"),
                "delivery", Map.of("type", "oauth2"));
        while (!finished.getAsBoolean()) {
            String bindings = shared.path() + "/bindings";
            String id = client.post(bindings, terms).ok().at("/metadata/id").asString();
            // Otherwise the refusals below would prove nothing.
            awaitAnswer(member, SHARED);
            await("a token").until(() -> exchange(member, client.nextServer()));
            for (int calls = random.nextInt(20); calls >= 0; calls--) {
                var _ = call(member, client.nextServer(), SHARED, tickets.incrementAndGet());
                var _ = exchange(member, client.nextServer());
                Uninterruptibles.sleepUninterruptibly(BETWEEN_CALLS);
            }
            client.delete(bindings + "/" + id).ok();
            client.keepReceipt(bindings + "/" + id, "/status/phase", "Revoked");
            callInVain(member, SHARED);
            client.servers().stream()
                    .filter(replica -> exchange(member, replica))
                    .forEach(_ -> findings.add(Promise.REVOKES_HOLD, "A token was issued after the revoke of " + id));
        }
    }

    void awaitAnswer(Team caller, String name) {
        await("a call of " + name).until(() -> call(caller, client.nextServer(), name, tickets.incrementAndGet()));
    }

    /** Calls through every API server what the caller may no longer use. */
    void callInVain(Team caller, String name) {
        for (URI replica : client.servers()) {
            int ticket = tickets.incrementAndGet();
            forbidden.add(ticket);
            var _ = call(caller, replica, name, ticket);
        }
    }

    Set<Integer> forbidden() {
        return Set.copyOf(forbidden);
    }

    /** The ticket of each call that has reached the server. */
    List<Integer> arrived() {
        return server.arguments().stream()
                .map(arguments -> arguments.get("ticket").asInt())
                .toList();
    }

    @Override
    public void close() {
        server.close();
    }

    private boolean call(Team caller, URI replica, String name, int ticket) {
        String request = CountingMcpServer.call(name, Map.of("ticket", ticket));
        return client.attempt(new Api(replica, caller.api().token()), "POST", "/mcp" + caller.path(), request)
                .filter(CountingMcpServer::answered)
                .isPresent();
    }

    private boolean exchange(Team caller, URI replica) {
        var api = new Api(replica, caller.api().token());
        return client.attempt(api, "POST", shared.path() + "/token", Map.of("permission", "mcp.invoke"))
                .filter(reply -> reply.status() < 300)
                .isPresent();
    }
}
