package dev.sepia.core.outbound;

import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import org.apache.hc.client5.http.impl.io.DefaultManagedHttpClientConnection;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultHttpResponseParserFactory;

/**
 * A kept connection that can tell at once whether the server has closed it. The library's own check waits a millisecond,
 * which is too long to spend on every request, and a request sent on a closed connection has an unknown outcome.
 */
final class ChannelConnection extends DefaultManagedHttpClientConnection {
    private static final Http1Config LIMITS = Http1Config.custom()
            .setMaxLineLength(16 * 1024)
            .setMaxHeaderCount(100)
            .build();

    ChannelConnection() {
        super("outbound", null, null, LIMITS, null, null, null, new DefaultHttpResponseParserFactory(LIMITS));
    }

    static Socket newSocket() throws IOException {
        return SocketChannel.open().socket();
    }

    /** An idle connection that has anything to read, be it its end or a TLS alert, is of no more use. */
    @Override
    public boolean isStale() throws IOException {
        if (!isOpen()) {
            return true;
        }
        SocketChannel channel = getSocket().getChannel();
        channel.configureBlocking(false);
        try {
            return channel.read(ByteBuffer.allocate(1)) != 0;
        } finally {
            channel.configureBlocking(true);
        }
    }
}
