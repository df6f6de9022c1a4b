package dev.sepia.activities.git;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import java.time.Duration;
import java.util.concurrent.CancellationException;

/** What one operation has used of its limits. */
final class Budget {
    private final GitLimits limits;
    private final long started = System.nanoTime();
    private long bytes;
    private int files;
    private int submodules;

    Budget(GitLimits limits) {
        this.limits = limits;
    }

    GitLimits limits() {
        return limits;
    }

    void addFile(long size) {
        bytes += size;
        if (bytes > limits.bytes()) {
            throw exceeded("has more than %d MiB of files".formatted(limits.bytes() >> 20));
        }
        if (++files > limits.files()) {
            throw exceeded("has more than %d files and directories".formatted(limits.files()));
        }
    }

    void addSubmodule(int depth) {
        if (depth > limits.submoduleDepth()) {
            throw exceeded("nests submodules more than %d deep".formatted(limits.submoduleDepth()));
        }
        if (++submodules > limits.submodules()) {
            throw exceeded("has more than %d submodules".formatted(limits.submodules()));
        }
    }

    void checkDownload(long size) {
        if (size > limits.bytes()) {
            throw exceeded("needs a download of more than %d MiB".formatted(limits.bytes() >> 20));
        }
    }

    void checkTime() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("Reading the repository was interrupted.");
        }
        checkTime(started, limits.time());
    }

    static void checkTime(long sinceNanos, Duration limit) {
        if (System.nanoTime() - sinceNanos > limit.toNanos()) {
            throw ErrorCode.UNAVAILABLE.exception(
                    "git_timeout",
                    "Reading the repository took more than %d seconds. Check that its server is up."
                            .formatted(limit.toSeconds()));
        }
    }

    static SepiaException exceeded(String problem) {
        return ErrorCode.RESOURCE_EXHAUSTED.exception(
                "repository_too_large",
                "The repository " + problem + ", which is the limit. Move the module to a smaller repository.");
    }
}
