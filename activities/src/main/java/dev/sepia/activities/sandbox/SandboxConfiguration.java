package dev.sepia.activities.sandbox;

import dev.sepia.activities.proxy.OutboundProxy;
import dev.sepia.core.outbound.OutboundSettings;
import dev.sepia.core.outbound.OutboundTrust;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(WorkerDirectory.class)
class SandboxConfiguration {
    @Bean(initMethod = "reportSelfTest")
    Sandbox sandbox(WorkerDirectory worker, OutboundProxy proxy, OutboundSettings outbound, OutboundTrust trust) {
        return new Sandbox(worker, proxy.socket(), outbound, trust);
    }
}
