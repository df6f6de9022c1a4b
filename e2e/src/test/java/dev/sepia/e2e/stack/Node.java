package dev.sepia.e2e.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import dev.sepia.activities.fixtures.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Node.js, with the packages that {@code node/package.json} pins. They are installed once, into the user's cache. */
public final class Node {
    private static final Supplier<Path> MODULES = Suppliers.memoize(Node::install);

    private Node() {}

    /** A file of an installed package, such as {@code .bin/conformance}. */
    public static Path installed(String path) {
        return MODULES.get().resolve(path);
    }

    /** Copies a script of the test resources' {@code node} folder to a place where it can import the packages. */
    public static Path script(String name) {
        try {
            Path folder = Scratch.folder("node");
            Files.createSymbolicLink(folder.resolve("node_modules"), MODULES.get());
            return Files.writeString(folder.resolve(name), resource(name));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** The command that runs a script, for a story that talks to it or sets its environment. */
    public static ProcessBuilder command(Path script, String... arguments) {
        var command = new ArrayList<>(List.of("node", script.toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = Programs.command(Scratch.folder("node"), command);
        builder.environment()
                .put("NODE_EXTRA_CA_CERTS", Stack.authority().pemFile().toString());
        return builder;
    }

    private static Path install() {
        try {
            String manifest = resource("package.json");
            String digest = Hashing.sha256().hashString(manifest, UTF_8).toString();
            Path folder = Files.createDirectories(
                    Path.of(System.getProperty("user.home"), ".cache", "sepia", "npm-" + digest.substring(0, 12)));
            Path done = folder.resolve("installed");
            try (var lock =
                    FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                lock.lock();
                if (!Files.exists(done)) {
                    Files.writeString(folder.resolve("package.json"), manifest);
                    Programs.run(
                            folder,
                            "npm",
                            "install",
                            "--ignore-scripts",
                            "--no-package-lock",
                            "--no-audit",
                            "--no-fund");
                    Files.createFile(done);
                }
            }
            return folder.resolve("node_modules");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static String resource(String name) throws IOException {
        return Resources.toString(Resources.getResource("node/" + name), UTF_8);
    }
}
