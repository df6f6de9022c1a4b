package dev.sepia.gateway.upstream;

import java.io.IOException;
import java.io.InputStream;

/** Reports what is read to a meter. Closing it does nothing, because closing a reply would read it to its end. */
final class MeteredStream extends InputStream {
    private final InputStream in;
    private final Meter meter;

    MeteredStream(InputStream in, Meter meter) {
        this.in = in;
        this.meter = meter;
    }

    @Override
    public int read() throws IOException {
        int next = in.read();
        meter.charge(next < 0 ? 0 : 1);
        return next;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = in.read(buffer, offset, length);
        meter.charge(Math.max(count, 0));
        return count;
    }

    @FunctionalInterface
    interface Meter {
        void charge(int bytes) throws Allowance.Exceeded;
    }
}
