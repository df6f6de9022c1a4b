package dev.sepia.api.source;

import dev.sepia.core.source.SourceId;
import dev.sepia.core.storage.AfterCommit;
import dev.sepia.workflows.TemporalConnection;
import dev.sepia.workflows.sync.SyncClient;
import org.springframework.stereotype.Component;

/** Has a worker take up a requested sync now. If Temporal is down, the next polling sweep finds the request instead. */
@Component
class SyncStarter {
    private final SyncClient client;

    SyncStarter(TemporalConnection temporal) {
        this.client = new SyncClient(temporal.client());
    }

    void start(SourceId source) {
        AfterCommit.dispatchNow(source, () -> client.request(source.value()));
    }
}
