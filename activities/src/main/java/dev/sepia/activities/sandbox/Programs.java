package dev.sepia.activities.sandbox;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Finds the programs that the worker runs. */
public final class Programs {
    private Programs() {}

    /** The real path of a program on the worker's PATH. */
    public static Optional<Path> find(String name) {
        return Splitter.on(':')
                .omitEmptyStrings()
                .splitToStream(System.getenv().getOrDefault("PATH", ""))
                .map(folder -> Path.of(folder, name))
                .filter(program -> Files.isRegularFile(program) && Files.isExecutable(program))
                .findFirst()
                .map(Programs::real);
    }

    /** What a sandbox must see to run the program: its whole conda environment if it has one, or else only itself. */
    static Path installation(Path program) {
        Path prefix = program.resolve("../..").normalize();
        return Files.isDirectory(prefix.resolve("conda-meta")) ? prefix : program;
    }

    private static Path real(Path program) {
        try {
            return program.toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
