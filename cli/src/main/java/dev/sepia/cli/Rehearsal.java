package dev.sepia.cli;

import com.sun.net.httpserver.HttpServer;
import dev.sepia.cli.shell.Shell;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/**
 * Runs a few client commands against a canned reply. The launcher has the JVM record this after a build, so that real
 * commands start with their classes ready.
 */
final class Rehearsal {
    private static final byte[] REPLY = """
            {"runs": [{"commit": "0", "summary": {"add": 1}, "steps": [{}], "createdAt": "2030-01-01T00:00:00.000Z"}],
             "capsules": [{"name": "notes"}], "interfaces": [{}], "result": {"tools": [{}]}}""".getBytes(StandardCharsets.UTF_8);

    private Rehearsal() {}

    public static void main(String[] arguments) throws IOException {
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0, "/", exchange -> {
                    exchange.sendResponseHeaders(200, 0);
                    exchange.getResponseBody().write(REPLY);
                    exchange.close();
                });
        server.start();
        String url = "http://127.0.0.1:" + server.getAddress().getPort();
        Shell system = Shell.system();
        var shell = new Shell(
                Map.of("SEPIA_URL", url, "SEPIA_TOKEN", "none", "SEPIA_WORKSPACE", "ws_0"),
                system.checkout(),
                system.terminal());
        try {
            for (String command : List.of(
                    "runs list",
                    "runs list --json",
                    "capsules show notes",
                    "status",
                    "audit",
                    "interfaces list",
                    "tools list",
                    "install --help",
                    "--help")) {
                var _ = Main.run(shell, command.split(" "));
            }
        } finally {
            server.stop(0);
        }
    }
}
