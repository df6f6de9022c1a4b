package dev.sepia.e2e.stack;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** Folders and clean-up for the whole test run. Folders stay under target, so the logs of a failure can be read. */
public final class Scratch {
    private static final Path ROOT =
            Path.of(System.getProperty("sepia.stories", "target/stories")).toAbsolutePath();
    private static final Deque<AutoCloseable> OPEN = new ConcurrentLinkedDeque<>();

    static {
        try {
            if (Files.exists(ROOT)) {
                MoreFiles.deleteRecursively(ROOT, RecursiveDeleteOption.ALLOW_INSECURE);
            }
            Files.createDirectories(ROOT);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(Scratch::closeAll));
    }

    private Scratch() {}

    public static Path folder(String purpose) {
        try {
            return Files.createTempDirectory(ROOT, purpose + "-");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Closing it earlier as well must be harmless. */
    @CanIgnoreReturnValue
    public static <T extends AutoCloseable> T closeAtExit(T resource) {
        OPEN.push(resource);
        return resource;
    }

    private static void closeAll() {
        for (AutoCloseable resource : OPEN) {
            try {
                resource.close();
            } catch (Exception failure) {
                System.err.println("Could not close " + resource + ": " + failure);
            }
        }
    }
}
