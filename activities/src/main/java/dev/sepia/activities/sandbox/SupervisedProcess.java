package dev.sepia.activities.sandbox;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A command under a small shell in a session of its own, which records its start and its exit status. All that is known
 * of it lies in one folder out of the command's reach, so any JVM can take it up.
 */
public final class SupervisedProcess {
    /** It waits for a line before it starts: no command runs unless the supervisor's pid is on disk. */
    private static final String SUPERVISOR =
            "read -r _ && : >\"$0/started\" || exit; \"$@\" 3<&0 </dev/null; echo $? >\"$0/exit\"";

    /** macOS has no setsid. There a command outlives the JVM, but not a signal to the JVM's process group. */
    private static final Optional<Path> SETSID = Programs.find("setsid");

    private static final Map<Path, Process> CHILDREN = new ConcurrentHashMap<>();
    private static final Duration RECHECK = Duration.ofMillis(100);

    private final Path folder;

    SupervisedProcess(Path folder) {
        this.folder = folder;
    }

    public Path output() {
        return folder.resolve("stdout");
    }

    public Path errors() {
        return folder.resolve("stderr");
    }

    /** False means that the command has not run, and will not unless it is started. */
    public boolean mayHaveStarted() {
        return isRunning() || Files.exists(folder.resolve("started"));
    }

    public boolean isRunning() {
        return exitStatus().isEmpty() && supervisor().isPresent();
    }

    /** Empty while it runs, and for good if its supervisor was killed. Over 128 if a signal ended it. */
    public OptionalInt exitStatus() {
        return recorded("exit").stream().mapToInt(Long::intValue).findFirst();
    }

    /** Whether it is over. The exit of this JVM's own child ends the wait at once; any other is noticed within 0.1 s. */
    public boolean awaitExit(Duration timeout) {
        long deadline = System.nanoTime() + timeout.toNanos();
        try {
            while (isRunning()) {
                Duration left = Duration.ofNanos(deadline - System.nanoTime());
                if (!left.isPositive()) {
                    return false;
                }
                Process child = CHILDREN.get(folder);
                if (child != null) {
                    child.waitFor(left);
                } else if (isRunning()) {
                    Thread.sleep(left.compareTo(RECHECK) < 0 ? left : RECHECK);
                }
            }
            return true;
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted while waiting for a command");
        }
    }

    /** Sends SIGTERM to the outermost process of the program, and only once: a second one would cut it short. */
    public synchronized void terminate(Path program) {
        while (!wasAskedToStop() && isRunning()) {
            Optional<ProcessHandle> target =
                    outermost(program, supervisor().stream().toList());
            if (target.isPresent()) {
                UntrustedFiles.write(folder.resolve("stopping"), "");
                target.get().destroy();
            } else {
                // The sandbox is still being set up, or is on its way out.
                awaitExit(Duration.ofMillis(10));
            }
        }
    }

    public boolean wasAskedToStop() {
        return Files.exists(folder.resolve("stopping"));
    }

    /** Kills the supervisor and everything below it. */
    public void kill() {
        while (isRunning()) {
            supervisor().ifPresent(supervisor -> {
                List<ProcessHandle> below = supervisor.descendants().toList();
                // With nothing below yet, the supervisor could start the command at any moment.
                below.forEach(ProcessHandle::destroyForcibly);
                if (below.isEmpty() && !Files.exists(folder.resolve("started"))) {
                    supervisor.destroyForcibly();
                }
            });
            if (Thread.currentThread().isInterrupted()) {
                return;
            }
            awaitExit(RECHECK);
        }
    }

    /** @param handover what the command can read from file descriptor 3 */
    void start(List<String> command, Path directory, Map<String, String> environment, String handover) {
        List<String> line = new ArrayList<>();
        SETSID.ifPresent(setsid -> line.add(setsid.toString()));
        line.addAll(List.of("/bin/sh", "-c", SUPERVISOR, folder.toString()));
        line.addAll(command);
        ProcessBuilder builder = new ProcessBuilder(line)
                .directory(directory.toFile())
                .redirectOutput(output().toFile())
                .redirectError(errors().toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        try {
            Files.createDirectory(folder);
            Process supervisor = builder.start();
            CHILDREN.put(folder, supervisor);
            var _ = supervisor.onExit().thenRun(() -> CHILDREN.remove(folder, supervisor));
            try (OutputStream input = supervisor.getOutputStream()) {
                Files.writeString(folder.resolve("pid"), supervisor.pid() + "\n");
                input.write(("\n" + handover).getBytes(StandardCharsets.UTF_8));
            }
        } catch (FileAlreadyExistsException _) {
            // Creating the folder is the claim, and an earlier call holds it.
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A pid can be reused, and a zombie keeps it. Only the live supervisor has this folder in its command line. */
    private Optional<ProcessHandle> supervisor() {
        Process child = CHILDREN.get(folder);
        if (child != null) {
            return Optional.of(child.toHandle()).filter(_ -> child.isAlive());
        }
        return recorded("pid")
                .flatMap(ProcessHandle::of)
                .filter(process -> process.info().commandLine().orElse("").contains(" " + folder + " "));
    }

    private static Optional<ProcessHandle> outermost(Path program, List<ProcessHandle> level) {
        if (level.isEmpty()) {
            return Optional.empty();
        }
        return level.stream()
                .filter(process -> process.info().command().orElse("").equals(program.toString()))
                .findFirst()
                .or(() -> outermost(
                        program, level.stream().flatMap(ProcessHandle::children).toList()));
    }

    private Optional<Long> recorded(String name) {
        try {
            String line = Files.readString(folder.resolve(name));
            return line.endsWith("\n") ? Optional.of(Long.parseLong(line.strip())) : Optional.empty();
        } catch (NoSuchFileException _) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
