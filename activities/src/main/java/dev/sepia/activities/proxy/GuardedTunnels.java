package dev.sepia.activities.proxy;

import dev.sepia.core.error.SepiaException;
import dev.sepia.core.outbound.OperatorProxy;
import dev.sepia.core.outbound.OutboundGuard;
import dev.sepia.core.outbound.Route;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.StandardSocketOptions;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ConnectHandler;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.IO;
import org.eclipse.jetty.util.Promise;

/** Serves CONNECT, which carries HTTPS. */
final class GuardedTunnels extends ConnectHandler {
    private static final int TIMEOUT_MILLIS = (int) OutboundProxy.CONNECT_TIMEOUT.toMillis();
    private static final int MAX_REPLY_BYTES = 16 * 1024;
    private static final Pattern STATUS_LINE = Pattern.compile("HTTP/1\\.[01] (\\d{3})");

    private final OutboundGuard guard;

    GuardedTunnels(OutboundGuard guard, Handler otherMethods) {
        super(otherMethods);
        this.guard = guard;
        setIdleTimeout(OutboundProxy.IDLE_TIMEOUT.toMillis());
        setBufferSize(32 * 1024);
    }

    /** Looking a name up and dialling it both wait. */
    @Override
    public InvocationType getInvocationType() {
        return InvocationType.BLOCKING;
    }

    @Override
    protected void connectToServer(Request request, String host, int port, Promise<SocketChannel> promise) {
        SocketChannel channel = null;
        try {
            Route route = guard.route(host, port);
            channel = dial(
                    switch (route) {
                        case Route.Direct direct -> direct.addresses();
                        case Route.Proxied(OperatorProxy proxy) ->
                            List.of(new InetSocketAddress(proxy.host(), proxy.port()));
                    });
            if (route instanceof Route.Proxied(OperatorProxy proxy)) {
                openTunnel(channel.socket(), proxy, host + ":" + port);
            }
            channel.configureBlocking(false);
            promise.succeeded(channel);
        } catch (IOException | SepiaException e) {
            IO.close(channel);
            promise.failed(e);
        }
    }

    @Override
    protected void onConnectFailure(Request request, Response response, Callback callback, Throwable failure) {
        Refusals.send(request, response, callback, failure);
    }

    private static SocketChannel dial(List<InetSocketAddress> addresses) throws IOException {
        IOException failure = new IOException("no address");
        for (InetSocketAddress address : addresses) {
            SocketChannel channel = SocketChannel.open();
            try {
                channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
                channel.socket().connect(address, TIMEOUT_MILLIS);
                return channel;
            } catch (IOException e) {
                channel.close();
                failure = e;
            }
        }
        throw failure;
    }

    private static void openTunnel(Socket socket, OperatorProxy proxy, String destination) throws IOException {
        String authorization = proxy.authorization()
                .map(value -> "Proxy-Authorization: " + value + "\r\n")
                .orElse("");
        String request =
                "CONNECT " + destination + " HTTP/1.1\r\nHost: " + destination + "\r\n" + authorization + "\r\n";
        socket.getOutputStream().write(request.getBytes(StandardCharsets.US_ASCII));
        socket.setSoTimeout(TIMEOUT_MILLIS);
        Matcher status = STATUS_LINE.matcher(readHead(socket.getInputStream()));
        if (!status.lookingAt()) {
            throw new IOException("the operator's proxy did not answer in HTTP");
        }
        if (!status.group(1).startsWith("2")) {
            throw new IOException("the operator's proxy answered " + status.group(1));
        }
    }

    /** Reads byte by byte, because what follows the head belongs to the tunnel. */
    private static String readHead(InputStream in) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
            int next = in.read();
            if (next < 0 || head.length() > MAX_REPLY_BYTES) {
                throw new IOException("the operator's proxy did not finish its answer");
            }
            head.append((char) next);
        }
        return head.toString();
    }
}
