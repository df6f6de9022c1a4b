package dev.sepia.api;

import dev.sepia.core.LedgerConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.PropertySource;

@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
@ComponentScan({"dev.sepia.api", "dev.sepia.gateway"})
@ConfigurationPropertiesScan({"dev.sepia.api", "dev.sepia.gateway"})
@Import(LedgerConfiguration.class)
@PropertySource("classpath:api.properties")
public class ApiApplication {}
