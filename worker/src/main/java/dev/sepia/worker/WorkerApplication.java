package dev.sepia.worker;

import dev.sepia.core.LedgerConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.scheduling.annotation.EnableScheduling;

@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
@EnableScheduling
@ComponentScan({"dev.sepia.worker", "dev.sepia.activities"})
@ConfigurationPropertiesScan({"dev.sepia.worker", "dev.sepia.activities"})
@Import(LedgerConfiguration.class)
public class WorkerApplication {}
