package dev.sepia.cli.dev;

import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.PrivateFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/** The private directory of one installation, locked for as long as it runs. */
final class DataDirectory implements AutoCloseable {
    private static final String LOCK = "sepia.lock";

    private final Path path;
    private final FileChannel lock;

    private DataDirectory(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    static DataDirectory lock(Path directory) throws IOException {
        if (Files.exists(directory) && !Files.isDirectory(directory)) {
            throw Exit.USAGE.because(directory + " is a file. Give --data a directory.");
        }
        Path path = PrivateFiles.directory(directory);
        FileChannel lock = FileChannel.open(path.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (lock.tryLock() == null) {
            lock.close();
            throw Exit.FAILED.because("Sepia is already running on " + path + ". Use that one, or stop it first.");
        }
        var data = new DataDirectory(path, lock);
        data.withdrawClientFile();
        return data;
    }

    void erase() throws IOException {
        try (Stream<Path> entries = Files.list(path)) {
            for (Path entry : entries.filter(entry -> !entry.endsWith(LOCK)).toList()) {
                FileSystemUtils.deleteRecursively(entry);
            }
        }
    }

    Path resolve(String name) {
        return path.resolve(name);
    }

    /** Its presence tells clients that the installation is ready. */
    Path clientFile() {
        return resolve("client.json");
    }

    void withdrawClientFile() throws IOException {
        Files.deleteIfExists(clientFile());
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
