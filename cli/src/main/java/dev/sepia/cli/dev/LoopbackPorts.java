package dev.sepia.cli.dev;

import dev.sepia.cli.shell.PrivateFiles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** Picks free ports and remembers them, so that links and MCP client settings survive a restart. */
public final class LoopbackPorts {
    static final String HOST = "127.0.0.1";

    // Below the range that the kernel gives to outgoing connections, which could take a port before its server binds
    // it.
    private static final int FIRST = 20_000;
    private static final int LAST = 32_000;

    private static final Map<Integer, Path> CLAIMED = new HashMap<>();

    private LoopbackPorts() {}

    /** The port that the file names if it is still free, or else a new one, which is written to the file. */
    public static synchronized int remembered(Path file) throws IOException {
        int port = Files.exists(file) ? Integer.parseInt(Files.readString(file).strip()) : random();
        while (!isFree(port) || !CLAIMED.computeIfAbsent(port, _ -> file).equals(file)) {
            port = random();
        }
        PrivateFiles.write(file, port + "\n");
        return port;
    }

    static boolean isFree(int port) {
        try (var _ = new ServerSocket(port, 1, InetAddress.ofLiteral(HOST))) {
            return true;
        } catch (IOException taken) {
            return false;
        }
    }

    static String address(int port) {
        return HOST + ":" + port;
    }

    private static int random() {
        return ThreadLocalRandom.current().nextInt(FIRST, LAST);
    }
}
