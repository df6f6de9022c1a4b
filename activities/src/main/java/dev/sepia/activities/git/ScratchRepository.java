package dev.sepia.activities.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/** An empty repository in a private temporary directory, and the runs of Git in it. */
final class ScratchRepository implements AutoCloseable {
    private static final int MAX_OUTPUT_BYTES = 32 << 20;
    private static final int MAX_ERROR_BYTES = 16 << 10;
    private static final Duration WATCH_INTERVAL = Duration.ofMillis(100);

    private final Budget budget;
    private final Path directory;

    record Result(boolean succeeded, String output, String errors) {}

    /** Lays the repository out by hand, which saves the process that {@code git init} would start. */
    ScratchRepository(Path parent, Budget budget) throws IOException {
        this.budget = budget;
        directory = Files.createTempDirectory(parent, "sepia-git-");
        Files.createDirectory(directory.resolve("refs"));
        Files.createDirectories(directory.resolve("objects/pack"));
        write("HEAD", "ref: refs/heads/unborn\n");
    }

    GitLimits limits() {
        return budget.limits();
    }

    @CanIgnoreReturnValue
    Path write(String name, String content) throws IOException {
        Path file = directory.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content);
    }

    /** Matches the hash function of the remote, which shows in the length of its ids. */
    void useFormatOf(String objectId) throws IOException {
        String format = objectId.length() == 64 ? "sha256" : "sha1";
        write("config", "[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = " + format + "\n");
    }

    /** Runs a command that uses no network. */
    Result run(String... arguments) throws IOException {
        return run(new GitEnvironment(), limits().time(), List.of(arguments));
    }

    Result run(GitEnvironment environment, Duration timeLimit, List<String> arguments) throws IOException {
        budget.checkTime();
        File output = directory.resolve("output").toFile();
        File errors = directory.resolve("errors").toFile();
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(Stream.of("git"), arguments.stream()).toList())
                .directory(directory.toFile())
                .redirectInput(new File("/dev/null"))
                .redirectOutput(output)
                .redirectError(errors);
        environment.variable("HOME", directory.toString());
        environment.variable("GIT_DIR", directory.toString());
        environment.replace(builder.environment());

        long started = System.nanoTime();
        Process git = builder.start();
        try {
            boolean exited;
            do {
                exited = awaitExit(git);
                budget.checkTime();
                Budget.checkTime(started, timeLimit);
                budget.checkDownload(downloadedBytes());
                if (output.length() + errors.length() > MAX_OUTPUT_BYTES) {
                    throw Budget.exceeded("lists more than 32 MiB of refs or file names");
                }
            } while (!exited);
        } finally {
            stop(git);
        }
        return new Result(git.exitValue() == 0, read(output, MAX_OUTPUT_BYTES), read(errors, MAX_ERROR_BYTES));
    }

    private static boolean awaitExit(Process git) {
        try {
            return git.waitFor(WATCH_INTERVAL);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private static void stop(Process git) {
        if (git.isAlive()) {
            List<ProcessHandle> helpers = git.descendants().toList();
            git.destroyForcibly();
            helpers.forEach(ProcessHandle::destroyForcibly);
            git.onExit().join();
        }
    }

    private long downloadedBytes() throws IOException {
        try (Stream<Path> packs = Files.list(directory.resolve("objects/pack"))) {
            return packs.mapToLong(pack -> pack.toFile().length()).sum();
        }
    }

    private static String read(File file, int limit) throws IOException {
        try (InputStream in = new FileInputStream(file)) {
            return new String(in.readNBytes(limit), UTF_8);
        }
    }

    @Override
    public void close() throws IOException {
        FileSystemUtils.deleteRecursively(directory);
    }
}
