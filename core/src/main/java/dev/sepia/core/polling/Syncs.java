package dev.sepia.core.polling;

import static java.util.Objects.requireNonNull;

import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleChanged;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.capsule.Deployment;
import dev.sepia.core.capsule.Staleness;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.run.Failure;
import dev.sepia.core.source.GitRef;
import dev.sepia.core.source.SnapshotId;
import dev.sepia.core.source.Source;
import dev.sepia.core.source.SourceId;
import dev.sepia.core.source.Sources;
import dev.sepia.core.storage.Notifications;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionOperations;

/** Compares where a Source's refs point with the commits that its Capsules run. */
@Service
public class Syncs {
    private static final int SHORT_COMMIT = 10;

    private final WatchTable watches;
    private final Sources sources;
    private final Capsules capsules;
    private final Notifications notifications;
    private final TransactionOperations transactions;
    private final PollingSettings settings;

    Syncs(
            WatchTable watches,
            Sources sources,
            Capsules capsules,
            Notifications notifications,
            TransactionOperations transactions,
            PollingSettings settings) {
        this.watches = watches;
        this.sources = sources;
        this.capsules = capsules;
        this.notifications = notifications;
        this.transactions = transactions;
        this.settings = settings;
    }

    /** Asks the remote, which only a worker can. */
    public interface Refs {
        /** The commit that the ref points to, or the default branch if there is none. */
        String resolve(Source source, @Nullable GitRef ref);
    }

    private record Follower(Capsule capsule, String commit) {
        Optional<GitRef> ref() {
            return Optional.ofNullable(capsule.origin().ref());
        }

        boolean isPinned() {
            return ref().filter(ref -> ref.isCommit()
                            || (ref.mayAbbreviateCommit()
                                    && commit.startsWith(ref.value().toLowerCase(Locale.ROOT))))
                    .isPresent();
        }
    }

    public List<SourceId> due(int rows) {
        return watches.due(settings.interval(), rows);
    }

    /** Asks once for each ref that Capsules follow. A ref that is gone is reported, and does not hide the others. */
    public void sync(SourceId id, Refs refs) {
        Source source = sources.get(id);
        Instant startedAt = watches.begin(id);
        Failure failure = null;
        for (List<Follower> followers : followersByRef(id)) {
            try {
                String head = refs.resolve(source, followers.getFirst().ref().orElse(null));
                followers.forEach(follower -> transactions.executeWithoutResult(_ -> mark(follower, head, startedAt)));
            } catch (SepiaException problem) {
                failure = Failure.of(problem);
                if (problem.code() == ErrorCode.UNAVAILABLE) {
                    break;
                }
            }
        }
        watches.finish(id, startedAt, failure);
        notifications.publish(id);
    }

    /** An apply clears staleness, though the ref may have moved again since its plan and no webhook will say so twice. */
    @EventListener
    void lookAgain(CapsuleChanged change) {
        Deployment before = change.before().deployment();
        Deployment after = change.after().deployment();
        if (before.applyingRunId() != null && after.applyingRunId() == null && isBehind(before) && !isBehind(after)) {
            watches.request(change.after().origin().sourceId());
        }
    }

    private static boolean isBehind(Deployment deployment) {
        return deployment.staleness().reasons().containsKey(Staleness.Cause.SOURCE);
    }

    private Collection<List<Follower>> followersByRef(SourceId id) {
        List<Capsule> active = capsules.activeOf(id);
        Map<SnapshotId, String> commits = sources.commitsOf(Capsule.snapshotsOf(active));
        return active.stream()
                .map(capsule -> new Follower(
                        capsule, requireNonNull(commits.get(capsule.deployment().snapshotId()))))
                .filter(follower -> !follower.isPinned())
                .collect(Collectors.groupingBy(Follower::ref))
                .values();
    }

    /** What the remote said is of no use once a later sync has begun, or the Capsule was applied in the meantime. */
    private void mark(Follower follower, String head, Instant startedAt) {
        Capsule seen = follower.capsule();
        Capsule capsule = capsules.lock(seen.id());
        SourceId source = seen.origin().sourceId();
        if (!startedAt.equals(watches.get(source).startedAt())) {
            return;
        }
        if (!capsule.origin().equals(seen.origin())
                || !Objects.equals(
                        capsule.deployment().snapshotId(), seen.deployment().snapshotId())) {
            watches.request(source);
            return;
        }
        String reason = "%s is at %s, and it runs %s."
                .formatted(
                        follower.ref().map(ref -> "The ref " + ref).orElse("The default branch"),
                        head.substring(0, SHORT_COMMIT),
                        follower.commit().substring(0, SHORT_COMMIT));
        capsules.markStale(capsule, Staleness.Cause.SOURCE, head.equals(follower.commit()) ? null : reason);
    }
}
