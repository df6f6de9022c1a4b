package dev.sepia.activities.step;

import dev.sepia.activities.sandbox.WorkerDirectory;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.storage.Identifier;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.springframework.stereotype.Component;

/**
 * The worker's stable id. It is kept in the worker's directory, because it stands for that directory: whichever process
 * has the directory can finish the applies in it.
 */
@Component
public final class WorkerIdentity implements AutoCloseable {
    private final FileChannel lock;
    private final String id;

    WorkerIdentity(WorkerDirectory directory) throws IOException {
        Path folder = directory.folder("identity");
        lock = FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (lock.tryLock() == null) {
            lock.close();
            throw ErrorCode.CONFLICT.exception(
                    "Another worker is using " + folder.getParent() + ". Give each its own SEPIA_WORKER_DIRECTORY.");
        }
        Path file = folder.resolve("id");
        if (!Files.exists(file) || Files.size(file) == 0) {
            Files.writeString(file, Identifier.next("worker"), StandardOpenOption.CREATE, StandardOpenOption.SYNC);
        }
        id = Files.readString(file).strip();
    }

    public String id() {
        return id;
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
