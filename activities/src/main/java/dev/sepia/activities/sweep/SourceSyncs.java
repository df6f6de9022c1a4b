package dev.sepia.activities.sweep;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.SimpleTimeLimiter;
import com.google.common.util.concurrent.TimeLimiter;
import com.google.common.util.concurrent.UncheckedExecutionException;
import dev.sepia.activities.git.GitClient;
import dev.sepia.activities.step.Heartbeat;
import dev.sepia.core.credential.DownloadCredentials;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.polling.Syncs;
import dev.sepia.core.source.GitCredential;
import dev.sepia.core.source.GitRef;
import dev.sepia.core.source.Source;
import dev.sepia.core.source.SourceId;
import dev.sepia.workflows.sync.SyncSteps;
import io.temporal.failure.ApplicationFailure;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Syncs Sources with Git, on request and as the sweep that polls them. A whole round takes one of the worker's slots. */
@Component
class SourceSyncs implements SyncSteps, Sweep {
    private static final Logger LOG = LoggerFactory.getLogger(SourceSyncs.class);
    private static final int SOURCES_PER_ROUND = 400;
    private static final int SOURCES_AT_ONCE = 8;
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final TimeLimiter limiter = SimpleTimeLimiter.create(Executors.newVirtualThreadPerTaskExecutor());
    private final Syncs syncs;
    private final GitClient git;
    private final DownloadCredentials downloads;

    SourceSyncs(Syncs syncs, GitClient git, DownloadCredentials downloads) {
        this.syncs = syncs;
        this.git = git;
        this.downloads = downloads;
    }

    @Override
    public void syncSource(String source) {
        try (var _ = Heartbeat.start()) {
            if (!sync(new SourceId(source))) {
                throw ApplicationFailure.newFailure("sync_failed", "sync_failed");
            }
        }
    }

    @Override
    public String kind() {
        return "source-polling";
    }

    @Override
    public Duration interval() {
        return Duration.ofMinutes(1);
    }

    @Override
    public boolean run() {
        List<SourceId> due = syncs.due(SOURCES_PER_ROUND);
        // In no order, so that a silent remote holds up one thread and not those behind it.
        try (var threads =
                Executors.newFixedThreadPool(SOURCES_AT_ONCE, Thread.ofVirtual().factory())) {
            due.forEach(source -> threads.execute(() -> {
                var _ = sync(source);
            }));
        }
        return due.size() == SOURCES_PER_ROUND;
    }

    /** Returns false if Sepia itself failed. What is wrong with a remote is recorded on its Source. */
    private boolean sync(SourceId source) {
        try {
            syncs.sync(source, this::resolve);
            return true;
        } catch (RuntimeException failure) {
            LOG.error("The sync of {} failed", source, failure);
            return false;
        }
    }

    private String resolve(Source source, @Nullable GitRef ref) {
        List<GitCredential> credentials = downloads.git(source.workspaceId());
        try {
            return limiter.callUninterruptiblyWithTimeout(() -> git.resolve(source.url(), ref, credentials), PATIENCE);
        } catch (TimeoutException _) {
            throw ErrorCode.UNAVAILABLE.exception(
                    "remote_timeout", "%s did not answer in %d s.".formatted(source.url(), PATIENCE.toSeconds()));
        } catch (ExecutionException | UncheckedExecutionException failure) {
            Throwables.throwIfUnchecked(requireNonNull(failure.getCause()));
            throw new IllegalStateException(failure);
        }
    }
}
