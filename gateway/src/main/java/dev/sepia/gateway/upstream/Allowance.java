package dev.sepia.gateway.upstream;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The time and the bytes that one job may spend on a server, over all of its requests. */
public final class Allowance {
    private static final int MEBIBYTE = 1024 * 1024;

    private final Duration time;
    private final int mebibytes;
    private final long start;
    private final AtomicLong spent = new AtomicLong();
    private final CompletableFuture<Void> cancellation;
    private final CompletableFuture<?> delivery;
    private final @Nullable Allowance whole;

    public Allowance(Duration time, int mebibytes) {
        this(time, mebibytes, new CompletableFuture<>());
    }

    /** Completing {@code cancellation} ends the allowance early. */
    public Allowance(Duration time, int mebibytes, CompletableFuture<Void> cancellation) {
        this(time, mebibytes, cancellation, CompletableFuture.completedFuture(null), null);
    }

    /** For a client's request. What the server sends counts as held in memory until the client has it. */
    public Allowance(Duration time, int mebibytes, Peer peer) {
        this(time, mebibytes, peer.cancellation(), peer.delivery(), null);
    }

    private Allowance(
            Duration time,
            int mebibytes,
            CompletableFuture<Void> cancellation,
            CompletableFuture<?> delivery,
            @Nullable Allowance whole) {
        this.start = whole == null ? System.nanoTime() : whole.start;
        this.cancellation = cancellation;
        this.delivery = delivery;
        this.time = time;
        this.mebibytes = mebibytes;
        this.whole = whole;
    }

    /** A smaller allowance whose bytes count against this one too. */
    public Allowance part(int partMebibytes) {
        return new Allowance(time, partMebibytes, cancellation, delivery, this);
    }

    /** As many bytes once more, in the time that is left. */
    public Allowance again() {
        return new Allowance(timeLeft(), mebibytes);
    }

    public Duration timeLeft() {
        return time.minusNanos(System.nanoTime() - start);
    }

    public String tooSlow() {
        return "did not answer within %d s".formatted(time.toSeconds());
    }

    public boolean isCancelled() {
        return cancellation.isDone();
    }

    public void lock(ReentrantLock lock) throws ServerFailure {
        try {
            if (lock.tryLock(timeLeft().toNanos(), TimeUnit.NANOSECONDS)) {
                return;
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        throw ServerFailure.beforeRunning(tooSlow());
    }

    boolean isOver() {
        return isCancelled() || !timeLeft().isPositive();
    }

    void whenCancelled(Runnable action) {
        var _ = cancellation.thenRun(action);
    }

    void whenDelivered(Runnable action) {
        var _ = delivery.thenRun(action);
    }

    /** Waits for the answer to something that the server has started. */
    <T> T await(CompletableFuture<T> answer) throws ServerFailure {
        CompletableFuture.anyOf(answer, cancellation)
                .completeOnTimeout(this, timeLeft().toNanos(), TimeUnit.NANOSECONDS)
                .join();
        if (!answer.isDone()) {
            throw ServerFailure.afterSending(tooSlow());
        }
        return answer.join();
    }

    void spend(int bytes) throws Exceeded {
        if (spent.addAndGet(bytes) > (long) mebibytes * MEBIBYTE) {
            throw new Exceeded("went past the limit of %d MiB".formatted(mebibytes));
        }
        if (whole != null) {
            whole.spend(bytes);
        }
    }

    static final class Exceeded extends IOException {
        Exceeded(String message) {
            super(message);
        }
    }
}
