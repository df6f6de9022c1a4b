package dev.sepia.activities.sandbox;

import dev.sepia.core.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** Where a worker keeps its Runs in progress and its caches. It must outlive a restart of the worker. */
@ConfigurationProperties("sepia.worker")
public record WorkerDirectory(@DefaultValue("sepia-worker") Path directory) {
    public WorkerDirectory {
        directory = directory.toAbsolutePath().normalize();
    }

    /** The real path of a folder that only the worker's user can enter, created if need be. */
    public Path folder(String name) {
        try {
            return Files.createDirectories(directory.resolve(name), UntrustedFiles.OWNER_ONLY)
                    .toRealPath();
        } catch (IOException e) {
            throw ErrorCode.UNAVAILABLE
                    .exception("Cannot write to " + directory + ". Create it, and let this user write to it.")
                    .causedBy(e);
        }
    }
}
