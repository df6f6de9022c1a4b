package dev.sepia.gateway.relay;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.protocol.Reply;
import dev.sepia.gateway.upstream.Peer;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A request that runs on one thread, and the events that another passes on to its client, in order. */
final class Conversation implements Peer {
    private static final int MAX_OPEN_QUESTIONS = 16;
    private static final int MAX_UNSENT_BYTES = 128 << 10;
    private static final Duration SLOW_CLIENT = Duration.ofSeconds(5);

    final CompletableFuture<Void> over = new CompletableFuture<>();

    /** Completes when the client needs attention before the request has ended. */
    final CompletableFuture<Void> stirred = new CompletableFuture<>();

    private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();
    private final CompletableFuture<Void> cancellation = new CompletableFuture<>();
    private final CompletableFuture<Void> delivery = new CompletableFuture<>();
    private final Semaphore unsent = new Semaphore(MAX_UNSENT_BYTES);
    private final Semaphore questions = new Semaphore(MAX_OPEN_QUESTIONS);

    sealed interface Event {}

    /** It waits as text, which takes a fraction of a tree's memory. */
    record Told(String json) implements Event {
        ObjectNode notification() {
            return (ObjectNode) Mcp.JSON.readTree(json);
        }
    }

    record Asked(ObjectNode request, CompletableFuture<Reply> answer) implements Event {}

    record Ended(Reply reply) implements Event {}

    record Broke(RuntimeException failure) implements Event {}

    record Silence() implements Event {}

    void run(Function<Peer, Reply> work) {
        try {
            events.add(new Ended(work.apply(this)));
        } catch (RuntimeException failure) {
            events.add(new Broke(failure));
        } catch (Error fatal) {
            events.add(new Broke(new IllegalStateException("A request ended without an answer", fatal)));
        } finally {
            over.complete(null);
        }
    }

    Event next(Duration patience) throws InterruptedException {
        Event event = events.poll(patience.toNanos(), TimeUnit.NANOSECONDS);
        if (event instanceof Told told) {
            unsent.release(told.json().length());
        }
        return event == null ? new Silence() : event;
    }

    /** The server is read no faster than the client reads. A client that has stopped misses the notification. */
    @Override
    public void tell(ObjectNode notification) {
        String json = Mcp.JSON.writeValueAsString(notification);
        if (json.length() <= MAX_UNSENT_BYTES
                && !delivery.isDone()
                && Uninterruptibles.tryAcquireUninterruptibly(unsent, json.length(), SLOW_CLIENT)) {
            events.add(new Told(json));
            stirred.complete(null);
        }
    }

    @Override
    public CompletableFuture<Reply> ask(JsonNode request) {
        if (!questions.tryAcquire()) {
            return CompletableFuture.completedFuture(
                    Reply.error(ErrorCodes.INTERNAL_ERROR, "Too many questions are open."));
        }
        var answer = new CompletableFuture<Reply>();
        ObjectNode question = Mcp.object()
                .put("method", Mcp.methodOf(request))
                .set("params", Mcp.shallowCopy(request.path("params")));
        events.add(new Asked(question, answer));
        stirred.complete(null);
        return answer.whenComplete((_, _) -> questions.release());
    }

    @Override
    public CompletableFuture<Void> cancellation() {
        return cancellation;
    }

    @Override
    public CompletableFuture<Void> delivery() {
        return delivery;
    }
}
