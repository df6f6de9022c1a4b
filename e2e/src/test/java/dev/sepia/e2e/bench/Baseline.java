package dev.sepia.e2e.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;
import static org.awaitility.Awaitility.await;

import dev.sepia.cli.dev.LoopbackPorts;
import dev.sepia.e2e.stack.Node;
import dev.sepia.e2e.stack.Scratch;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Another program's server on loopback, which Sepia is compared with. */
record Baseline(Process process, int port) implements AutoCloseable {
    /** One tool, {@code echo}, with no library in its way. It publishes the ownership proof. */
    static Baseline mcpServer(String proof) throws IOException {
        int port = freePort();
        return start(Node.command(Node.script("echo-server.mjs"), Integer.toString(port), proof), port);
    }

    /** The same server over stdio. It starts a process for each request, or with {@code --stateful} for each session. */
    static Baseline supergateway(String... options) throws IOException {
        int port = freePort();
        ProcessBuilder command = Node.command(
                Node.installed(".bin/supergateway"),
                "--stdio=exec node '" + Node.script("echo-server.mjs") + "'",
                "--outputTransport=streamableHttp",
                "--logLevel=none",
                "--port=" + port);
        command.command().addAll(List.of(options));
        command.environment()
                .put(
                        "NODE_OPTIONS",
                        "--import=" + Node.script("loopback-only.mjs").toUri());
        return start(command, port);
    }

    static Baseline nginxServing(String reply) throws IOException {
        Path file = Files.writeString(Scratch.folder("static").resolve("reply"), reply);
        return nginx("", "root \"%s\"; try_files /reply =404;".formatted(file.getParent()));
    }

    static Baseline nginxInFrontOf(Baseline server) throws IOException {
        return nginx(
                "upstream tools { server 127.0.0.1:%d; keepalive 32; }".formatted(server.port),
                "proxy_pass http://tools; proxy_http_version 1.1; proxy_set_header Connection \"\";");
    }

    String url() {
        return "http://127.0.0.1:" + port + "/mcp";
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroy);
        process.destroy();
    }

    private static Baseline nginx(String upstream, String location) throws IOException {
        int port = freePort();
        Path folder = Scratch.folder("nginx");
        Files.writeString(
                folder.resolve("nginx.conf"), """
                daemon off; master_process off; pid nginx.pid; user %s;
                events {}
                http {
                  access_log off; keepalive_requests 100000000; sendfile on;
                  client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
                  %s
                  server { listen 127.0.0.1:%d; location / { %s } }
                }""".formatted(System.getProperty("user.name"), upstream, port, location));
        String nginx = System.getProperty("bench.nginx", "nginx");
        return start(new ProcessBuilder(nginx, "-p", folder.toString(), "-c", "nginx.conf", "-e", "stderr"), port);
    }

    private static Baseline start(ProcessBuilder command, int port) throws IOException {
        File output = Scratch.folder("baseline").resolve("output.log").toFile();
        Process process =
                command.redirectErrorStream(true).redirectOutput(output).start();
        await().atMost(Duration.ofMinutes(1))
                .failFast(() -> assertThat(process.isAlive())
                        .as(() -> contentOf(output))
                        .isTrue())
                .ignoreExceptions()
                .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
        return Scratch.closeAtExit(new Baseline(process, port));
    }

    private static int freePort() throws IOException {
        return LoopbackPorts.remembered(Scratch.folder("port").resolve("port"));
    }
}
