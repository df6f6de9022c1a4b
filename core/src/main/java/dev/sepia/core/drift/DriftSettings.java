package dev.sepia.core.drift;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param interval how long after its last apply or drift check a Capsule is checked again
 * @param concurrency how many scheduled checks may be queued or running in the whole installation; 0 turns them off
 */
@ConfigurationProperties("sepia.drift")
record DriftSettings(
        @DefaultValue("24h") Duration interval,
        @DefaultValue("2") int concurrency) {}
