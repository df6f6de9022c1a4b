package dev.sepia.activities.tofu;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsServer;
import dev.sepia.activities.fixtures.TestCertificateAuthority;
import dev.sepia.core.json.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.bouncycastle.openpgp.api.OpenPGPKey;
import org.bouncycastle.openpgp.api.bc.BcOpenPGPApi;

/** A private registry on loopback with one signed provider, acme/random, which it also offers as a network mirror. */
final class TestRegistry implements AutoCloseable {
    static final String TOKEN = "marker-registry-token";

    final AtomicInteger downloads = new AtomicInteger();
    /** The next download stops halfway until this is counted down. */
    final AtomicReference<CountDownLatch> stall = new AtomicReference<>();

    volatile boolean down;

    private final HttpsServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<String, byte[]> files = new HashMap<>();

    TestRegistry(TestCertificateAuthority authority) throws Exception {
        server = authority.httpsServer();
        server.setExecutor(threads);
        server.createContext("/", this::handle);
        publish(TestWorker.providerBinary("random"));
        server.start();
    }

    String host() {
        return "registry.test:" + server.getAddress().getPort();
    }

    String archiveHash() {
        return Hashing.sha256().hashBytes(files.get("/provider.zip")).toString();
    }

    /** The package is a script that runs the toolchain's provider, which keeps the downloads small. */
    private void publish(Path binary) throws Exception {
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        try (var zip = new ZipArchiveOutputStream(archive)) {
            var entry = new ZipArchiveEntry("terraform-provider-random");
            entry.setUnixMode(0755);
            zip.putArchiveEntry(entry);
            zip.write(("#!/bin/sh\nexec " + Quoting.shell(binary) + "\n").getBytes(UTF_8));
            zip.closeArchiveEntry();
        }
        files.put("/provider.zip", archive.toByteArray());
        files.put("/sums", (archiveHash() + "  provider.zip\n").getBytes(UTF_8));

        BcOpenPGPApi pgp = new BcOpenPGPApi();
        OpenPGPKey key = pgp.generateKey(4)
                .classicKey("Registry <registry@example.test>")
                .build();
        files.put(
                "/sums.sig",
                pgp.createDetachedSignature()
                        .addSigningKey(key)
                        .sign(new ByteArrayInputStream(files.get("/sums")))
                        .getFirst()
                        .getSignature()
                        .getEncoded());

        String platform = binary.getParent().getFileName().toString();
        String os = platform.substring(0, platform.indexOf('_'));
        String arch = platform.substring(os.length() + 1);
        json("/.well-known/terraform.json", Map.of("providers.v1", "/v1/"));
        json(
                "/v1/acme/random/versions",
                Map.of(
                        "versions",
                        List.of(Map.of("version", "1.0.0", "platforms", List.of(Map.of("os", os, "arch", arch))))));
        json(
                "/v1/acme/random/1.0.0/download/" + os + "/" + arch,
                Map.of(
                        "os",
                        os,
                        "arch",
                        arch,
                        "filename",
                        "provider.zip",
                        "shasum",
                        archiveHash(),
                        "download_url",
                        "/provider.zip",
                        "shasums_url",
                        "/sums",
                        "shasums_signature_url",
                        "/sums.sig",
                        "signing_keys",
                        Map.of(
                                "gpg_public_keys",
                                List.of(Map.of(
                                        "ascii_armor", key.toCertificate().toAsciiArmoredString())))));
        json("/mirror/origin.test/acme/random/index.json", Map.of("versions", Map.of("1.0.0", Map.of())));
        json(
                "/mirror/origin.test/acme/random/1.0.0.json",
                Map.of("archives", Map.of(platform, Map.of("url", "/provider.zip"))));
    }

    private void json(String path, Object value) {
        files.put(path, Json.MAPPER.writeValueAsBytes(value));
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            byte[] content = files.get(path);
            boolean refused = path.startsWith("/v1/")
                    && !("Bearer " + TOKEN).equals(exchange.getRequestHeaders().getFirst("Authorization"));
            if (down || refused || content == null) {
                exchange.sendResponseHeaders(down ? 503 : refused ? 401 : 404, -1);
                return;
            }
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, content.length);
            int half = content.length / 2;
            exchange.getResponseBody().write(content, 0, half);
            exchange.getResponseBody().flush();
            if (path.equals("/provider.zip")) {
                CountDownLatch latch = stall.getAndSet(null);
                downloads.incrementAndGet();
                if (latch != null) {
                    var _ = Uninterruptibles.awaitUninterruptibly(latch, Duration.ofMinutes(1));
                }
            }
            exchange.getResponseBody().write(content, half, content.length - half);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
