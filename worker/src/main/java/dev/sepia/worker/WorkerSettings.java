package dev.sepia.worker;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param processes how many snapshots, plans and applies this worker runs at once
 * @param drainTimeout how long a stopping worker waits for them; an apply that outlasts it goes on, detached
 */
@ConfigurationProperties("sepia.worker")
record WorkerSettings(
        @DefaultValue("8") int processes,
        @DefaultValue("10m") Duration drainTimeout) {}
