package dev.sepia.core.run;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The times that bound a Run.
 *
 * @param timeLimit how long OpenTofu may plan or apply before it is stopped
 * @param planLifetime how long a plan may wait to be applied
 * @param leaseTimeout how long an applying worker may be silent before it counts as lost
 * @param stopGrace how long a politely stopped apply may take before it is killed
 */
@ConfigurationProperties("sepia.runs")
public record RunSettings(
        @DefaultValue("3h") Duration timeLimit,
        @DefaultValue("7d") Duration planLifetime,
        @DefaultValue("2m") Duration leaseTimeout,
        @DefaultValue("10m") Duration stopGrace) {}
