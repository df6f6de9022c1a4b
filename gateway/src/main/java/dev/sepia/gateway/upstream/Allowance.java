package dev.sepia.gateway.upstream;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The time and the bytes that one job may spend on a server, over all of its requests. */
public final class Allowance {
    private static final int MEBIBYTE = 1024 * 1024;

    private final Duration time;
    private final int mebibytes;
    private final long start = System.nanoTime();
    private final AtomicLong spent = new AtomicLong();
    private final @Nullable Allowance whole;

    public Allowance(Duration time, int mebibytes) {
        this(time, mebibytes, null);
    }

    private Allowance(Duration time, int mebibytes, @Nullable Allowance whole) {
        this.time = time;
        this.mebibytes = mebibytes;
        this.whole = whole;
    }

    /** A smaller allowance whose bytes count against this one too. */
    public Allowance part(int partMebibytes) {
        return new Allowance(time, partMebibytes, this);
    }

    public Duration timeLeft() {
        return time.minusNanos(System.nanoTime() - start);
    }

    public String tooSlow() {
        return "did not answer within %d s".formatted(time.toSeconds());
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
