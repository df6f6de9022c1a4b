package dev.sepia.core.polling;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** @param interval how long after one sync of a Source the next is due */
@ConfigurationProperties("sepia.polling")
record PollingSettings(@DefaultValue("5m") Duration interval) {}
