package dev.sepia.core.outbound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.sepia.core.installation.InstallationMode;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Scanner;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(30)
class OutboundHttpTest {
    private static final InetAddress LOOPBACK = InetAddress.ofLiteral("127.0.0.1");
    private static final char[] PASSWORD = "password".toCharArray();

    @TempDir
    static Path directory;

    private static Path certificate;
    private static SSLContext serverTls;

    private final List<HttpServer> servers = new ArrayList<>();
    private final AtomicInteger arrivals = new AtomicInteger();

    @BeforeAll
    static void createCertificate() throws Exception {
        Path store = directory.resolve("server.p12");
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-alias",
                        "server",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=test",
                        "-ext",
                        "san=dns:app.example.test",
                        "-storepass",
                        "password",
                        "-keystore",
                        store.toString())
                .start();
        assertThat(keytool.waitFor()).isZero();
        KeyStore keys = KeyStore.getInstance(store.toFile(), PASSWORD);
        String encoded = Base64.getMimeEncoder()
                .encodeToString(keys.getCertificate("server").getEncoded());
        certificate = Files.writeString(
                directory.resolve("ca.pem"),
                "\uFEFF-----BEGIN CERTIFICATE-----\r\n" + encoded + "\r\n-----END CERTIFICATE-----\r\n");
        KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(keys, PASSWORD);
        serverTls = SSLContext.getInstance("TLS");
        serverTls.init(managers.getKeyManagers(), null, null);
    }

    @AfterEach
    void stop() {
        servers.forEach(server -> server.stop(0));
    }

    @Test
    void trustsTheOperatorsAuthorityForTheRightNameOnly() throws IOException {
        int port = serve(status(204));
        try (OutboundHttp trusting = http(port, null, certificate, _ -> List.of(LOOPBACK));
                OutboundHttp usual = http(port, null, null, _ -> List.of(LOOPBACK))) {
            assertThat(get(trusting, "https://app.example.test:" + port)).isEqualTo(204);
            assertThatThrownBy(() -> get(trusting, "https://other.example.test:" + port))
                    .isInstanceOf(SSLException.class);
            assertThatThrownBy(() -> get(usual, "https://app.example.test:" + port))
                    .isInstanceOf(SSLException.class);
            assertThatThrownBy(() -> get(trusting, "http://app.example.test:" + port))
                    .hasMessageContaining("https://");
        }
    }

    @Test
    void neitherARedirectNorItsTargetReachesADisallowedServer() throws IOException {
        String disallowed = "https://app.example.test:" + serve(status(204));
        int port = serve(exchange -> {
            exchange.getResponseHeaders().add("Location", disallowed);
            exchange.sendResponseHeaders(307, -1);
        });
        try (OutboundHttp http = http(port, null, certificate, _ -> List.of(LOOPBACK))) {
            assertThat(get(http, "https://app.example.test:" + port)).isEqualTo(307);
            assertThatThrownBy(() -> get(http, disallowed)).hasMessageContaining("loopback address");
            String byAddress = disallowed.replace("app.example.test", "127.0.0.1");
            assertThatThrownBy(() -> get(http, byAddress)).hasMessageContaining("loopback address");
        }
        assertThat(arrivals).hasValue(0);
    }

    @Test
    void aNameThatAnswersDifferentlyTheSecondTimeIsCheckedAgain() throws IOException {
        int port = serve(exchange -> {
            exchange.getResponseHeaders().add("Connection", "close");
            exchange.sendResponseHeaders(204, -1);
        });
        InetAddress disallowed = InetAddress.ofLiteral("127.0.0.2");
        AtomicInteger lookUps = new AtomicInteger();
        NameResolver changing = _ -> List.of(lookUps.incrementAndGet() == 1 ? LOOPBACK : disallowed);
        try (OutboundHttp http = http(port, null, certificate, changing)) {
            assertThat(get(http, "https://app.example.test:" + port)).isEqualTo(204);
            assertThatThrownBy(() -> get(http, "https://app.example.test:" + port))
                    .hasMessageContaining("loopback address");
        }
        assertThat(lookUps).hasValue(2);
    }

    @Test
    void keepsAConnectionUntilTheServerClosesIt() throws IOException {
        List<Integer> clientPorts = new CopyOnWriteArrayList<>();
        HttpHandler handler = exchange -> {
            clientPorts.add(exchange.getRemoteAddress().getPort());
            exchange.sendResponseHeaders(204, -1);
        };
        int port = serve(handler);
        String url = "https://app.example.test:" + port;
        try (OutboundHttp http = http(port, null, certificate, _ -> List.of(LOOPBACK))) {
            get(http, url);
            get(http, url);
            servers.removeLast().stop(0);
            serve(port, handler);
            assertThat(get(http, url)).isEqualTo(204);
        }
        assertThat(clientPorts.get(1)).isEqualTo(clientPorts.getFirst());
    }

    @ParameterizedTest
    @CsvSource({"1, 20000", "200, 1"})
    void refusesAReplyWithAnOversizedHead(int headers, int length) throws IOException {
        int port = serve(exchange -> {
            IntStream.range(0, headers)
                    .forEach(i -> exchange.getResponseHeaders().add("X-" + i, "x".repeat(length)));
            exchange.sendResponseHeaders(204, -1);
        });
        try (OutboundHttp http = http(port, null, certificate, _ -> List.of(LOOPBACK))) {
            assertThatThrownBy(() -> get(http, "https://app.example.test:" + port))
                    .hasMessageContaining("Maximum");
        }
    }

    @Test
    void tunnelsThroughTheOperatorsProxyWithItsPassword() throws Exception {
        int port = serve(status(204));
        NameResolver none = name -> {
            throw new UnknownHostException(name);
        };
        try (ServerSocket proxy = new ServerSocket(0, 0, LOOPBACK);
                OutboundHttp http = http(port, "ops:secret@127.0.0.1:" + proxy.getLocalPort(), certificate, none)) {
            Thread.startVirtualThread(() -> tunnelAfterAChallenge(proxy, port));
            assertThat(get(http, "https://app.example.test/")).isEqualTo(204);
            assertThat(get(http, "https://app.example.test/again")).isEqualTo(204);
            assertThatThrownBy(() -> get(http, "https://127.0.0.1:" + proxy.getLocalPort()))
                    .hasMessageContaining("loopback address");
        }
    }

    @Test
    void theBundleForOtherProgramsHoldsTheOperatorsAuthority() throws IOException {
        int port = serve(status(204));
        var settings = new OutboundSettings(List.of(), List.of(), null, List.of(), certificate);
        Path bundle = Files.writeString(directory.resolve("bundle.pem"), new OutboundTrust(settings).pem());
        try (OutboundHttp http = http(port, null, bundle, _ -> List.of(LOOPBACK))) {
            assertThat(get(http, "https://app.example.test:" + port)).isEqualTo(204);
        }
        assertThatThrownBy(() -> http(port, null, directory.resolve("missing.pem"), _ -> List.of()))
                .hasMessageContaining("sepia.outbound.ca-file");
    }

    private static void tunnelAfterAChallenge(ServerSocket proxy, int port) {
        try (Socket client = proxy.accept();
                Socket server = new Socket(LOOPBACK, port)) {
            Scanner heads = new Scanner(client.getInputStream(), StandardCharsets.US_ASCII);
            OutputStream out = client.getOutputStream();
            while (!heads.findWithinHorizon("(?s)CONNECT app.example.test:443 .*?\r\n\r\n", 0)
                    .contains("b3BzOnNlY3JldA==")) {
                out.write("HTTP/1.1 407 Who\r\nProxy-Authenticate: Basic realm=\"x\"\r\nContent-Length: 0\r\n\r\n"
                        .getBytes(StandardCharsets.US_ASCII));
            }
            out.write("HTTP/1.1 200 OK\r\n\r\n".getBytes(StandardCharsets.US_ASCII));
            Thread.startVirtualThread(
                    new FutureTask<>(() -> server.getInputStream().transferTo(out)));
            client.getInputStream().transferTo(server.getOutputStream());
        } catch (IOException _) {
            // The client has hung up.
        }
    }

    private HttpHandler status(int status) {
        return exchange -> {
            arrivals.incrementAndGet();
            exchange.sendResponseHeaders(status, -1);
        };
    }

    private int serve(HttpHandler handler) throws IOException {
        return serve(0, handler);
    }

    private int serve(int port, HttpHandler handler) throws IOException {
        HttpsServer server = HttpsServer.create(new InetSocketAddress(LOOPBACK, port), 0, "/", handler);
        server.setHttpsConfigurator(new HttpsConfigurator(serverTls));
        server.start();
        servers.add(server);
        return server.getAddress().getPort();
    }

    private static OutboundHttp http(int allowedPort, String proxy, Path caFile, NameResolver resolver) {
        var settings = new OutboundSettings(List.of("127.0.0.1:" + allowedPort), List.of(), proxy, List.of(), caFile);
        return new OutboundHttp(
                new OutboundGuard(settings, InstallationMode.PRODUCTION, List.of(), resolver),
                new OutboundTrust(settings));
    }

    private static int get(OutboundHttp http, String url) throws IOException {
        return http.client().execute(new HttpGet(url), response -> response.getCode());
    }
}
