package dev.sepia.activities.tofu;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.sepia.activities.sandbox.RunDirectory;
import dev.sepia.activities.sandbox.UntrustedFiles;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.state.StateFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Optional;

/** Takes copies of an apply's state. OpenTofu rewrites the file in place, so only a copy can be checked and trusted. */
final class StateCopies {
    private final RunDirectory run;
    private final SavedPlan plan;
    private final Path kept;
    private Path givenOut;
    private Map<String, Object> lastSeen = Map.of();

    StateCopies(RunDirectory run) {
        this.run = run;
        this.plan = SavedPlan.read(run);
        this.kept = run.privateFile("latest.tfstate");
        this.givenOut = RunFiles.priorState(run);
    }

    synchronized Optional<Path> checkpoint() {
        try {
            Map<String, Object> seen =
                    Files.readAttributes(RunFiles.state(run), "size,lastModifiedTime", NOFOLLOW_LINKS);
            if (seen.equals(lastSeen)) {
                return Optional.empty();
            }
            lastSeen = seen;
            Optional<Path> copy = validCopy(RunFiles.state(run));
            if (copy.isEmpty() || Files.mismatch(copy.get(), givenOut) < 0) {
                return Optional.empty();
            }
            givenOut = keep(copy.get());
            return Optional.of(givenOut);
        } catch (NoSuchFileException _) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The state that OpenTofu left when it ended, if that is valid. */
    synchronized Optional<Path> last() {
        Path errored = new RootModule(run, plan.modulePath()).erroredState();
        return Optional.of(errored)
                .filter(file -> UntrustedFiles.staysInside(file, run.work()))
                .flatMap(this::validCopy)
                .or(() -> validCopy(RunFiles.state(run)))
                .map(this::keep);
    }

    /** The latest checkpoint, or else the prior state. */
    Path best() {
        return Files.exists(kept) ? kept : RunFiles.priorState(run);
    }

    private Optional<Path> validCopy(Path file) {
        Path copy = run.privateFile("candidate.tfstate");
        try {
            boolean valid = UntrustedFiles.copyOut(file, copy, RunFiles.LARGEST_FILE)
                    && StateFile.read(copy).lineage().equals(plan.lineage());
            return valid ? Optional.of(copy) : Optional.empty();
        } catch (SepiaException _) {
            return Optional.empty();
        }
    }

    private Path keep(Path copy) {
        try {
            return Files.move(copy, kept, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
