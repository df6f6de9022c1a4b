package dev.sepia.activities.step;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.sepia.activities.archive.Archives;
import dev.sepia.activities.git.GitClient;
import dev.sepia.activities.sandbox.RunDirectory;
import dev.sepia.core.change.Change;
import dev.sepia.core.change.Changes;
import dev.sepia.core.change.StepGate;
import dev.sepia.core.change.Turn;
import dev.sepia.core.change.Turn.Attempt;
import dev.sepia.core.credential.DownloadCredentials;
import dev.sepia.core.source.GitCredential;
import dev.sepia.core.source.GitRef;
import dev.sepia.core.source.Snapshot;
import dev.sepia.core.source.Source;
import dev.sepia.core.source.Sources;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Pins a change to one commit and stores its files, so that nothing later depends on the remote or on the ref. */
@Component
class SnapshotStep {
    private final GitClient git;
    private final Sources sources;
    private final DownloadCredentials downloads;
    private final Changes changes;
    private final StepGate gate;

    SnapshotStep(GitClient git, Sources sources, DownloadCredentials downloads, Changes changes, StepGate gate) {
        this.git = git;
        this.sources = sources;
        this.downloads = downloads;
        this.changes = changes;
        this.gate = gate;
    }

    Turn run(Attempt attempt, RunDirectory directory, Watch watch) throws IOException {
        Change change = attempt.change();
        if (change.snapshotId() != null) {
            return gate.finish(attempt, _ -> {});
        }
        Source source = sources.get(change.origin().sourceId());
        String commit = checkout(source, change.origin().ref(), directory, watch::mustStop);
        Path archive = directory.privateFile("snapshot.tar.gz");
        try (OutputStream out = Files.newOutputStream(archive)) {
            Archives.pack(directory.source(), _ -> true, out);
        }
        // Outside the step's transaction: a large archive must not hold the Capsule's lock while it is sealed.
        Snapshot snapshot = sources.recordSnapshot(source.id(), commit, archive);
        return gate.finish(attempt, _ -> changes.pin(change.id(), snapshot.id()));
    }

    /** Writes the ref's files into the directory, and returns its commit. */
    String checkout(Source source, @Nullable GitRef ref, RunDirectory directory, BooleanSupplier mustStop) {
        List<GitCredential> credentials = downloads.git(source.workspaceId());
        return untilStopped(
                mustStop,
                () -> git.checkout(source.url(), ref, credentials, directory.source())
                        .commit());
    }

    /** Git stops when it is interrupted, so it gets a thread that uses no database connection. */
    private static String untilStopped(BooleanSupplier mustStop, Callable<String> fetch) {
        var task = new FutureTask<>(fetch);
        Thread thread = Thread.startVirtualThread(task);
        try {
            while (!thread.join(Duration.ofMillis(250))) {
                if (mustStop.getAsBoolean()) {
                    thread.interrupt();
                }
            }
            return task.get();
        } catch (ExecutionException failure) {
            Throwables.throwIfUnchecked(requireNonNull(failure.getCause()));
            throw new IllegalStateException(failure);
        } catch (InterruptedException stopped) {
            thread.interrupt();
            throw new CancellationException();
        }
    }
}
