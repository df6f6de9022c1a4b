package dev.sepia.e2e.manifest;

import static dev.sepia.e2e.stack.Patience.await;

import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.cli.dev.LoopbackPorts;
import dev.sepia.e2e.stack.Node;
import dev.sepia.e2e.stack.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.springframework.util.FileSystemUtils;

/** A folder of {@code examples/} as a repository of its own, and its server. Only its default port differs, so as to be free. */
final class RunningExample implements AutoCloseable {
    final int port = LoopbackPorts.remembered(Scratch.folder("port").resolve("port"));
    final Path folder;
    private Process server;

    RunningExample(String name) throws IOException {
        folder = Scratch.folder("example").resolve(name);
        FileSystemUtils.copyRecursively(Path.of("../examples", name), folder);
        String module = Files.readString(folder.resolve("main.tf"));
        TestRepository.create(folder)
                .write("main.tf", module.replaceAll("http://127\\.0\\.0\\.1:\\d+", url()))
                .commit();
    }

    String url() {
        return "http://127.0.0.1:" + port;
    }

    /** Returns once {@code server.mjs} has printed its address. */
    void start(String... arguments) throws IOException {
        Path output = folder.resolveSibling("output.log");
        server = Node.command(folder.resolve("server.mjs"), arguments)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        await().until(() -> Files.readString(output), printed -> printed.contains(url()));
    }

    @Override
    public void close() {
        if (server != null) {
            server.destroy();
        }
    }
}
