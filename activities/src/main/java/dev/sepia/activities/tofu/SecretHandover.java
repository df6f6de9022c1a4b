package dev.sepia.activities.tofu;

import dev.sepia.activities.sandbox.UntrustedFiles;
import dev.sepia.core.capsule.RunnerProfile;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gets secrets to the credential helpers of init. In a sandbox they come over sockets: a module's {@code source} may
 * call {@code file()} during init, and could send the content of any file, or the environment, to any server.
 */
final class SecretHandover implements AutoCloseable {
    private final RunnerProfile profile;
    private final Path fileFolder;
    private final List<ServerSocketChannel> servers = new ArrayList<>();
    private @Nullable Path socketFolder;
    private int count;

    SecretHandover(RunnerProfile profile, Path fileFolder) {
        this.profile = profile;
        this.fileFolder = fileFolder;
    }

    /** A shell command that prints the secret. */
    String commandPrinting(String secret) throws IOException {
        String name = "secret-" + count++;
        if (profile == RunnerProfile.HOST) {
            UntrustedFiles.write(fileFolder.resolve(name), secret);
            return "cat " + Quoting.shell(fileFolder.resolve(name));
        }
        if (socketFolder == null) {
            // The path of a Run's directory can be too long for a socket's address.
            socketFolder = Files.createTempDirectory(Path.of("/tmp"), "sepia-init");
        }
        Path socket = socketFolder.resolve(name);
        ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        servers.add(server);
        server.bind(UnixDomainSocketAddress.of(socket));
        Thread.startVirtualThread(() -> serve(server, secret));
        return "socat -u UNIX-CONNECT:" + socket + " -";
    }

    List<Path> folders() {
        return socketFolder == null ? List.of() : List.of(socketFolder);
    }

    @Override
    public void close() throws IOException {
        for (ServerSocketChannel server : servers) {
            server.close();
        }
        folders().forEach(UntrustedFiles::delete);
    }

    private static void serve(ServerSocketChannel server, String secret) {
        while (server.isOpen()) {
            try (SocketChannel client = server.accept()) {
                Channels.newOutputStream(client).write(secret.getBytes(StandardCharsets.UTF_8));
            } catch (IOException _) {
                // The helper went away, or init is over.
            }
        }
    }
}
