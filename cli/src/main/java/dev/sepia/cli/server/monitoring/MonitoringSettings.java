package dev.sepia.cli.server.monitoring;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** @param port 0 for any that is free; each command has a default of its own */
@ConfigurationProperties("sepia.monitoring")
record MonitoringSettings(@DefaultValue("127.0.0.1") String host, int port) {}
