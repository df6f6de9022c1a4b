package dev.sepia.gateway.relay;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.sepia.gateway.protocol.Reply;
import dev.sepia.gateway.upstream.Peer;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/**
 * Runs a request on the thread that received it. A second thread attends to the client only once the server has said
 * something or is taking its time, because waking one is a large part of what a quick call would cost.
 */
@Component
class InlineRequests implements AutoCloseable {
    private final Set<Conversation> running = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService ticks = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("gateway-ticks").daemon().factory());

    InlineRequests() {
        long tick = Relay.TICK.toMillis();
        var _ = ticks.scheduleWithFixedDelay(
                () -> running.forEach(conversation -> conversation.stirred.complete(null)),
                tick,
                tick,
                TimeUnit.MILLISECONDS);
    }

    /** {@code pump} runs once, beside the work or after it, and has ended when this returns. */
    void run(Conversation conversation, Function<Peer, Reply> work, Waiting.Task pump) {
        var once = new FutureTask<>(() -> {
            try {
                pump.run();
            } catch (RuntimeException failure) {
                // Nobody is left to take the server's questions or the client's cancellation.
                conversation.cancellation().complete(null);
                throw failure;
            }
            return conversation;
        });
        var _ = conversation.stirred.thenRun(() -> Thread.startVirtualThread(once));
        running.add(conversation);
        try {
            conversation.run(work);
        } finally {
            running.remove(conversation);
            finish(once);
        }
    }

    /** Nothing may write to a response after its thread has gone on to another request. */
    private static void finish(FutureTask<?> pump) {
        pump.run();
        try {
            Uninterruptibles.getUninterruptibly(pump);
        } catch (ExecutionException failure) {
            Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
            Throwables.throwIfUnchecked(cause);
            throw new IllegalStateException(cause);
        }
    }

    @Override
    public void close() {
        ticks.shutdownNow();
    }
}
