package dev.sepia.cli.server;

import dev.sepia.core.change.ChangeDispatcher;
import dev.sepia.core.inspection.InspectionDispatcher;
import dev.sepia.core.installation.TemporalSettings;
import dev.sepia.core.ownership.OwnershipDispatcher;
import dev.sepia.workflows.TemporalConnection;
import dev.sepia.workflows.change.ChangeClient;
import dev.sepia.workflows.inspection.InspectionClient;
import dev.sepia.workflows.ownership.OwnershipClient;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Joins the ledger, which knows no Temporal, to the workflows, which know no ledger. */
@Configuration(proxyBeanMethods = false)
public class Dispatchers {
    @Bean
    TemporalConnection temporalConnection(TemporalSettings settings) {
        return new TemporalConnection(settings.address(), settings.namespace(), settings.tls(), settings.apiKey());
    }

    @Bean
    ChangeDispatcher changeDispatcher(TemporalConnection temporal) {
        return new ChangeClient(temporal.client())::dispatch;
    }

    @Bean
    OwnershipDispatcher ownershipDispatcher(TemporalConnection temporal) {
        return new OwnershipClient(temporal.client())::dispatch;
    }

    @Bean
    InspectionDispatcher inspectionDispatcher(TemporalConnection temporal) {
        return new InspectionClient(temporal.client())::dispatch;
    }
}
