package dev.sepia.gateway.call;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes that arrive while a commit is under way share the next one, and its wait for the disk. A write that finds none
 * under way is sent at once. Either way its caller returns only after its commit.
 */
final class SharedCommits<T, R> {
    private final Function<List<T>, List<R>> commit;
    private final Duration patience;
    private final Semaphore turn = new Semaphore(1);
    private @Nullable Batch<T, R> open;

    SharedCommits(Function<List<T>, List<R>> commit) {
        this(commit, Duration.ofMillis(50));
    }

    /**
     * @param commit returns the result of each write, in their order
     * @param patience how long to wait for the commit before, so that one dead connection does not hold up every write
     */
    SharedCommits(Function<List<T>, List<R>> commit, Duration patience) {
        this.commit = commit;
        this.patience = patience;
    }

    private record Batch<T, R>(List<T> writes, CompletableFuture<List<R>> results) {}

    /** Throws what the commit threw, to each of those who shared it. */
    R write(T write) {
        Batch<T, R> batch;
        int place;
        synchronized (this) {
            if (open == null) {
                open = new Batch<>(new ArrayList<>(), new CompletableFuture<>());
            }
            batch = open;
            place = batch.writes().size();
            batch.writes().add(write);
        }
        if (place == 0) {
            send(batch);
        }
        try {
            return batch.results().join().get(place);
        } catch (CompletionException failure) {
            throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
        }
    }

    private void send(Batch<T, R> batch) {
        boolean hasTurn = Uninterruptibles.tryAcquireUninterruptibly(turn, patience);
        synchronized (this) {
            open = null;
        }
        try {
            var _ = batch.results().completeAsync(() -> commit.apply(batch.writes()), Runnable::run);
        } finally {
            if (hasTurn) {
                turn.release();
            }
        }
    }
}
