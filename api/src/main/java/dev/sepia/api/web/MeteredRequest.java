package dev.sepia.api.web;

import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.IOException;
import java.util.concurrent.Semaphore;

/** Charges a body, as it is read, to a budget that all requests share. A declared length could be absent or false. */
final class MeteredRequest extends HttpServletRequestWrapper implements AutoCloseable {
    /** Small requests go on working while large ones have used the budget up. */
    private static final int FREE_BYTES = 16 << 10;

    /** No route holds more of a body in memory. A state file is longer, and goes to disk. */
    private static final int MOST_HELD_BYTES = 8 << 20;

    private final Semaphore budget;
    private long read;
    private int charged;

    MeteredRequest(HttpServletRequest request, Semaphore budget) {
        super(request);
        this.budget = budget;
    }

    @Override
    public ServletInputStream getInputStream() throws IOException {
        ServletInputStream body = super.getInputStream();
        return new ServletInputStream() {
            @Override
            public int read() throws IOException {
                charge(1);
                return body.read();
            }

            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                int count = body.read(target, offset, length);
                charge(Math.max(count, 0));
                return count;
            }

            @Override
            public boolean isFinished() {
                return body.isFinished();
            }

            @Override
            public boolean isReady() {
                return body.isReady();
            }

            @Override
            public void setReadListener(ReadListener listener) {
                body.setReadListener(listener);
            }
        };
    }

    @Override
    public void close() {
        budget.release(charged);
    }

    private void charge(int bytes) {
        read += bytes;
        int due = Math.clamp(read - FREE_BYTES, 0, MOST_HELD_BYTES) - charged;
        if (!budget.tryAcquire(due)) {
            throw LoadShedding.overloaded();
        }
        charged += due;
    }
}
