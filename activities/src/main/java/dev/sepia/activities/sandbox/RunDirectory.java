package dev.sepia.activities.sandbox;

import dev.sepia.core.capsule.RunnerProfile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The directory of one Run. A sandboxed module can write in {@link #work()} and in its temporary folder, can read
 * {@link #given()}, and sees nothing else of it.
 */
public record RunDirectory(Path root) {
    /** The name of the one process that changes infrastructure. */
    public static final String APPLY = "apply";

    static final Path WORK_INSIDE = Path.of("/sepia");
    static final Path GIVEN_INSIDE = Path.of("/run/sepia");

    public String name() {
        return root.getFileName().toString();
    }

    /** The repository's files. */
    public Path source() {
        return work().resolve("source");
    }

    /** A place for a file that the module can neither read nor forge. */
    public Path privateFile(String name) {
        return root.resolve("private").resolve(name);
    }

    /** Once a module has run, anything in here can be a link, a pipe or a lie. */
    public Path work() {
        return root.resolve("work");
    }

    /** What Sepia hands to a command for reading. */
    public Path given() {
        return root.resolve("given");
    }

    /** The path by which a command knows a file of {@link #work()} or {@link #given()}. */
    public String seenFrom(RunnerProfile profile, Path file) {
        if (profile == RunnerProfile.HOST) {
            return file.toString();
        }
        Path inside = file.startsWith(work())
                ? WORK_INSIDE.resolve(work().relativize(file))
                : GIVEN_INSIDE.resolve(given().relativize(file));
        return inside.toString();
    }

    /** The process of this name, whether it is yet to start, running or over. */
    public SupervisedProcess process(String name) {
        return new SupervisedProcess(processFolder().resolve(name));
    }

    public List<SupervisedProcess> processes() {
        return UntrustedFiles.list(processFolder()).stream()
                .map(SupervisedProcess::new)
                .toList();
    }

    /** A directory of its own for commands that must see nothing of this one. It is deleted with it. */
    public RunDirectory createApart() {
        apart().createFolders();
        return apart();
    }

    RunDirectory apart() {
        return new RunDirectory(privateFile("apart"));
    }

    /** Not inside {@link #work()}, where a module could swap it for a link that the next sandbox would mount. */
    Path temporary() {
        return root.resolve("tmp");
    }

    Path home() {
        return root.resolve("home");
    }

    void createFolders() {
        try {
            for (Path folder : List.of(source(), given(), privateFile(""), processFolder(), temporary(), home())) {
                Files.createDirectories(folder, UntrustedFiles.OWNER_ONLY);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path processFolder() {
        return root.resolve("processes");
    }
}
