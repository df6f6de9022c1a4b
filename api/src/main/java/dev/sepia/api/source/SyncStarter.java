package dev.sepia.api.source;

import dev.sepia.core.source.SourceId;
import dev.sepia.workflows.TemporalConnection;
import dev.sepia.workflows.sync.SyncClient;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Has a worker take up a requested sync now. If Temporal is down, the next polling sweep finds the request instead. */
@Component
class SyncStarter {
    private static final Logger LOG = LoggerFactory.getLogger(SyncStarter.class);

    private final SyncClient client;

    SyncStarter(TemporalConnection temporal) {
        this.client = new SyncClient(temporal.client());
    }

    /** Off the caller's thread, because a Git host waits only a few seconds for its answer. */
    void start(SourceId source) {
        Thread.startVirtualThread(() -> {
            try {
                client.request(source.value());
            } catch (RuntimeException failure) {
                LOG.warn("Left the sync of {} to the polling sweep: {}", source, failure.getMessage());
            }
        });
    }
}
