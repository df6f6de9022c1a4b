package dev.sepia.gateway.upstream;

import java.io.IOException;
import java.io.InputStream;

/** Charges what is read to an allowance. Closing it does nothing, because closing a reply would read it to its end. */
final class MeteredStream extends InputStream {
    private final InputStream in;
    private final Allowance allowance;

    MeteredStream(InputStream in, Allowance allowance) {
        this.in = in;
        this.allowance = allowance;
    }

    @Override
    public int read() throws IOException {
        int next = in.read();
        allowance.spend(next < 0 ? 0 : 1);
        return next;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = in.read(buffer, offset, length);
        allowance.spend(Math.max(count, 0));
        return count;
    }
}
