package dev.sepia.gateway.relay;

import dev.sepia.core.storage.Notifications;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Waits for what another replica will write. */
final class Waiting {
    private static final Logger LOG = LoggerFactory.getLogger(Waiting.class);

    private Waiting() {}

    @FunctionalInterface
    interface Task {
        void run() throws InterruptedException;
    }

    /** Reads at once and after each notification. Empty if {@code end} comes first. */
    static <T> Optional<T> until(
            Notifications notifications, Address topic, CompletableFuture<?> end, Supplier<Optional<T>> read)
            throws InterruptedException {
        try (Notifications.Subscription subscription = notifications.subscribe(topic)) {
            var _ = end.thenRun(subscription::wake);
            while (!end.isDone()) {
                Optional<T> found = read.get();
                if (found.isPresent()) {
                    return found;
                }
                subscription.await(Duration.ofMinutes(1));
            }
            return Optional.empty();
        }
    }

    static void inTheBackground(Task task) {
        Thread.startVirtualThread(() -> {
            try {
                task.run();
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
            } catch (RuntimeException failure) {
                LOG.warn("A message between a client and a server was lost", failure);
            }
        });
    }
}
