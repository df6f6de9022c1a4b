package dev.sepia.worker;

import dev.sepia.activities.step.Leftovers;
import dev.sepia.core.change.Change;
import dev.sepia.core.change.ChangeDispatcher;
import dev.sepia.core.change.Changes;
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

    private final Changes changes;
    private final ChangeDispatcher dispatcher;
    private final Namespace namespace;
    private final Leftovers leftovers;
    private Instant nextFullPass = Instant.EPOCH;

    Reconciler(Changes changes, ChangeDispatcher dispatcher, Namespace namespace, Leftovers leftovers) {
        this.changes = changes;
        this.dispatcher = dispatcher;
        this.namespace = namespace;
        this.leftovers = leftovers;
    }

    @Scheduled(fixedDelay = 5, timeUnit = TimeUnit.SECONDS)
    void reconcile() {
        try {
            if (!namespace.isPrepared()) {
                nextFullPass = Instant.EPOCH;
                namespace.prepare();
            }
            forEach(changes::listDue, dispatcher::wake);
            if (Instant.now().isAfter(nextFullPass)) {
                // A start, unlike a signal, adds nothing to the history of a workflow that is waiting.
                forEach(changes::listOpen, dispatcher::start);
                nextFullPass = Instant.now().plus(FULL_PASS_EVERY);
            }
        } catch (RuntimeException outage) {
            nextFullPass = Instant.EPOCH;
            LOG.warn("Cannot reconcile now: {}", outage.getMessage());
        }
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.MINUTES)
    void collectLeftovers() {
        leftovers.collect();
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
