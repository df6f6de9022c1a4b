package dev.sepia.e2e.soak;

import static dev.sepia.e2e.stack.Patience.await;

import dev.sepia.e2e.soak.Findings.Promise;
import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.Reply;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** Uses the API servers in turn, as through a load balancer, and keeps a receipt for each write that they acknowledge. */
final class Client {
    private final Api admin;
    private final List<URI> servers;
    private final Findings findings;
    private final AtomicInteger turn = new AtomicInteger();
    private final Queue<Receipt> receipts = new ConcurrentLinkedQueue<>();

    /** From now on, the reply to a GET of the path must have this value at this JSON pointer. */
    record Receipt(String path, String pointer, String value) {}

    Client(Api admin, List<URI> servers, Findings findings) {
        this.admin = admin;
        this.servers = servers;
        this.findings = findings;
    }

    Reply get(String path) {
        return insist("GET", path, null);
    }

    Reply post(String path, Object body) {
        return insist("POST", path, body);
    }

    Reply delete(String path) {
        return insist("DELETE", path, null);
    }

    List<URI> servers() {
        return servers;
    }

    URI nextServer() {
        return servers.get(turn.getAndIncrement() % servers.size());
    }

    /** Empty if the server is down, or says that it cannot serve now. */
    Optional<Reply> attempt(Api api, String method, String path, Object body) {
        try {
            Reply reply = api.send(method, path, body);
            if (reply.status() >= 500 && reply.status() != 503) {
                findings.add(Promise.FAULTS_EXPLAINED, reply.request() + " answered " + reply.text());
            }
            return Optional.of(reply).filter(_ -> reply.status() < 500 && reply.status() != 429);
        } catch (UncheckedIOException _) {
            return Optional.empty();
        }
    }

    void keepReceipt(String path, String pointer, String value) {
        receipts.add(new Receipt(path, pointer, value));
    }

    List<Receipt> receipts() {
        return List.copyOf(receipts);
    }

    private Reply insist(String method, String path, Object body) {
        Map<String, String> key = Map.of("Idempotency-Key", UUID.randomUUID().toString());
        return await("an answer to " + method + " " + path)
                .until(
                        () -> attempt(new Api(nextServer(), admin.token(), key), method, path, body),
                        Optional::isPresent)
                .orElseThrow();
    }
}
