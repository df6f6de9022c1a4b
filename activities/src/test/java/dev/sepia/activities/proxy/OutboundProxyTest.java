package dev.sepia.activities.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.sepia.core.installation.InstallationMode;
import dev.sepia.core.outbound.OutboundGuard;
import dev.sepia.core.outbound.OutboundSettings;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.UnixDomainSocketAddress;
import java.net.UnknownHostException;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(30)
class OutboundProxyTest {
    private static final InetAddress LOOPBACK = InetAddress.ofLiteral("127.0.0.1");

    @TempDir
    Path directory;

    private final List<String> arrived = new CopyOnWriteArrayList<>();
    private final List<String> lookUps = new CopyOnWriteArrayList<>();
    private HttpServer allowed;
    private HttpServer disallowed;
    private OutboundProxy proxy;

    @BeforeEach
    void start() throws IOException {
        allowed = echoServer();
        disallowed = echoServer();
        proxy = proxy(directory, null);
    }

    @AfterEach
    void stop() {
        proxy.close();
        allowed.stop(0);
        disallowed.stop(0);
    }

    @Test
    void tunnelsToTheAddressThatWasChecked() throws IOException {
        String body = "0123456789".repeat(300_000);
        try (SocketChannel channel = connect(proxy.socket())) {
            assertThat(openTunnel(channel, at(allowed))).startsWith("HTTP/1.1 200");
            write(channel, "POST /big HTTP/1.0\r\nHost: inner\r\nContent-Length: " + body.length() + "\r\n\r\n" + body);
            assertThat(readAll(channel).endsWith(body)).isTrue();
        }
        assertThat(arrived).containsExactly("inner /big");
        assertThat(lookUps).containsExactly("app.example.test");
    }

    @Test
    void forwardsPlainHttpUnderItsOwnName() throws IOException {
        assertThat(post(proxy.socket(), at(allowed), "/a%2Fb?c=d"))
                .startsWith("HTTP/1.1 200")
                .contains("hello");
        assertThat(arrived).containsExactly(at(allowed) + " /a%2Fb?c=d");
        assertThat(lookUps).containsExactly("app.example.test");
    }

    @Test
    void aRefusalSaysWhyAndNothingArrives() throws IOException {
        String why = "Sepia does not connect to " + at(disallowed) + ": it is a loopback address.";
        assertThat(post(proxy.socket(), at(disallowed), "/"))
                .startsWith("HTTP/1.1 403")
                .contains("\r\n\r\n" + why);
        try (SocketChannel channel = connect(proxy.socket())) {
            assertThat(openTunnel(channel, at(disallowed))).startsWith("HTTP/1.1 403 " + why);
            assertThat(readAll(channel)).contains("sepia.outbound.allow");
        }
        assertThat(arrived).isEmpty();
    }

    @Test
    void aDestinationThatIsDownIsABadGateway() throws IOException {
        String destination = at(allowed);
        allowed.stop(0);
        try (SocketChannel channel = connect(proxy.socket())) {
            assertThat(openTunnel(channel, destination))
                    .startsWith("HTTP/1.1 502 Sepia could not connect to " + destination);
        }
    }

    @Test
    void aRestartKeepsTheFolderHoweverLongItsPath() throws IOException {
        Path deep = directory.resolve("d".repeat(150));
        Path folder;
        try (OutboundProxy first = proxy(deep, null)) {
            folder = first.socket().getParent();
        }
        Object identity = Files.getAttribute(folder, "fileKey");
        Path mounted = Files.createSymbolicLink(directory.resolve("mounted"), folder);

        try (OutboundProxy second = proxy(deep, null);
                Stream<Path> files = Files.list(folder)) {
            assertThat(files).containsExactly(second.socket());
            assertThat(Files.getAttribute(folder, "fileKey")).isEqualTo(identity);
            assertThat(post(mounted.resolve("proxy.sock"), at(allowed), "/")).contains("hello");
        }
    }

    @Test
    void chainsToTheOperatorsProxyWithItsPassword() throws Exception {
        try (ServerSocket operators = new ServerSocket(0, 0, LOOPBACK);
                OutboundProxy chained =
                        proxy(directory.resolve("chained"), "ops:secret@127.0.0.1:" + operators.getLocalPort())) {
            String password = "Proxy-Authorization: Basic b3BzOnNlY3JldA==";

            Future<String> head = answerOnce(operators, "HTTP/1.1 200 OK\r\n\r\nthe server speaks first");
            try (SocketChannel channel = connect(chained.socket())) {
                assertThat(openTunnel(channel, "far.example.test:443")).startsWith("HTTP/1.1 200");
                assertThat(readAll(channel)).isEqualTo("the server speaks first");
            }
            assertThat(head.get())
                    .startsWith("CONNECT far.example.test:443 HTTP/1.1")
                    .contains(password);

            head = answerOnce(operators, "HTTP/1.1 407 No\r\n\r\n");
            try (SocketChannel channel = connect(chained.socket())) {
                assertThat(openTunnel(channel, "far.example.test:443")).contains("502", "proxy answered 407");
            }
            head.get();

            head = answerOnce(operators, "HTTP/1.1 204 No Content\r\n\r\n");
            try (SocketChannel channel = connect(chained.socket())) {
                write(channel, "GET http://far.example.test/x HTTP/1.1\r\nHost: far.example.test\r\n\r\n");
                assertThat(readHead(Channels.newInputStream(channel))).startsWith("HTTP/1.1 204");
            }
            assertThat(head.get())
                    .startsWith("GET http://far.example.test/x HTTP/1.1")
                    .contains(password);

            assertThat(post(chained.socket(), at(allowed), "/direct")).contains("hello");
        }
    }

    private OutboundProxy proxy(Path workerDirectory, String operatorsProxy) throws IOException {
        List<String> allow = List.of("127.0.0.1:" + allowed.getAddress().getPort());
        var settings = new OutboundSettings(allow, List.of(), operatorsProxy, List.of(), null);
        return new OutboundProxy(
                workerDirectory.toString(),
                new OutboundGuard(settings, InstallationMode.PRODUCTION, List.of(), name -> {
                    lookUps.add(name);
                    if (!name.equals("app.example.test")) {
                        throw new UnknownHostException(name);
                    }
                    return List.of(LOOPBACK);
                }));
    }

    private HttpServer echoServer() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0, "/", exchange -> {
            arrived.add(exchange.getRequestHeaders().getFirst("Host") + " " + exchange.getRequestURI());
            byte[] body = exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
        return server;
    }

    private static Future<String> answerOnce(ServerSocket server, String answer) {
        return CompletableFuture.supplyAsync(() -> {
            try (Socket socket = server.accept()) {
                String head = readHead(socket.getInputStream());
                socket.getOutputStream().write(answer.getBytes(ISO_8859_1));
                return head;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private static String at(HttpServer server) {
        return "app.example.test:" + server.getAddress().getPort();
    }

    private static String post(Path socket, String destination, String path) throws IOException {
        try (SocketChannel channel = connect(socket)) {
            write(
                    channel,
                    "POST http://" + destination + path + " HTTP/1.1\r\nHost: " + destination
                            + "\r\nConnection: close\r\nContent-Length: 5\r\n\r\nhello");
            return readAll(channel);
        }
    }

    private static String openTunnel(SocketChannel channel, String destination) throws IOException {
        write(channel, "CONNECT " + destination + " HTTP/1.1\r\nHost: " + destination + "\r\n\r\n");
        return readHead(Channels.newInputStream(channel));
    }

    private static SocketChannel connect(Path socket) throws IOException {
        return SocketChannel.open(UnixDomainSocketAddress.of(socket));
    }

    private static void write(SocketChannel channel, String text) throws IOException {
        Channels.newOutputStream(channel).write(text.getBytes(ISO_8859_1));
    }

    private static String readAll(SocketChannel channel) throws IOException {
        return new String(Channels.newInputStream(channel).readAllBytes(), ISO_8859_1);
    }

    private static String readHead(InputStream in) throws IOException {
        StringBuilder head = new StringBuilder();
        while (!head.toString().endsWith("\r\n\r\n")) {
            int next = in.read();
            assertThat(next).as("after %s", head).isNotNegative();
            head.append((char) next);
        }
        return head.toString();
    }
}
