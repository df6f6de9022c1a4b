package dev.sepia.worker;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.sepia.activities.step.Leftovers;
import dev.sepia.core.change.Change;
import dev.sepia.core.change.ChangeDispatcher;
import dev.sepia.core.change.Changes;
import dev.sepia.core.ownership.Claims;
import dev.sepia.core.run.RunId;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Makes Temporal agree with the ledger, so that a lost start or signal, an outage or an empty Temporal strands nothing.
 * It cannot be a Temporal Schedule for that very reason. Every worker runs it, since all that it does is idempotent.
 */
@Component
class Reconciler {
    private static final Logger LOG = LoggerFactory.getLogger(Reconciler.class);
    private static final Duration FULL_PASS_EVERY = Duration.ofMinutes(10);

    /** Each signal lengthens a history, and a Run can be queued for hours behind busy workers. */
    private static final Duration WAKE_EVERY = Duration.ofSeconds(30);

    private final Changes changes;
    private final ChangeDispatcher dispatcher;
    private final Claims claims;
    private final Namespace namespace;
    private final TemporalWait wait;
    private final Leftovers leftovers;
    private final Cache<RunId, Change> woken =
            CacheBuilder.newBuilder().expireAfterWrite(WAKE_EVERY).build();
    private Instant nextFullPass = Instant.EPOCH;

    Reconciler(
            Changes changes,
            ChangeDispatcher dispatcher,
            Claims claims,
            Namespace namespace,
            TemporalWait wait,
            Leftovers leftovers) {
        this.changes = changes;
        this.dispatcher = dispatcher;
        this.claims = claims;
        this.namespace = namespace;
        this.wait = wait;
        this.leftovers = leftovers;
    }

    @Scheduled(fixedDelay = 5, timeUnit = TimeUnit.SECONDS)
    void reconcile() {
        if (!wait.isOver()) {
            return;
        }
        try {
            if (!namespace.isPrepared()) {
                startOver();
                namespace.prepare();
            }
            forEach(changes::listDue, this::wake);
            claims.resumeStranded();
            if (Instant.now().isAfter(nextFullPass)) {
                // A start, unlike a signal, adds nothing to the history of a workflow that is waiting.
                forEach(changes::listOpen, dispatcher::start);
                nextFullPass = Instant.now().plus(FULL_PASS_EVERY);
            }
        } catch (RuntimeException outage) {
            startOver();
            LOG.warn("Cannot reconcile now: {}", outage.getMessage());
        }
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.MINUTES)
    void collectLeftovers() {
        leftovers.collect();
    }

    private void wake(Change change) {
        if (woken.getIfPresent(change.id()) == null) {
            woken.put(change.id(), change);
            dispatcher.wake(change);
        }
    }

    private void startOver() {
        nextFullPass = Instant.EPOCH;
        woken.invalidateAll();
    }

    private static void forEach(Function<PageRequest, Page<Change>> list, Consumer<Change> action) {
        String cursor = null;
        do {
            Page<Change> page = list.apply(new PageRequest(PageRequest.MAXIMUM_LIMIT, cursor));
            page.items().forEach(action);
            cursor = page.nextCursor();
        } while (cursor != null);
    }
}
