package dev.sepia.api;

import dev.sepia.core.change.ChangeDispatcher;
import dev.sepia.core.inspection.InspectionDispatcher;
import dev.sepia.core.installation.TemporalSettings;
import dev.sepia.core.ownership.OwnershipDispatcher;
import dev.sepia.workflows.TemporalConnection;
import dev.sepia.workflows.change.ChangeClient;
import dev.sepia.workflows.inspection.InspectionClient;
import dev.sepia.workflows.ownership.OwnershipClient;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Joins the ledger, which knows no Temporal, to the workflows, which know no ledger. In one process with the worker, both share it. */
@Configuration(proxyBeanMethods = false)
class ApiTemporal {
    @Bean
    @ConditionalOnMissingBean
    TemporalConnection apiConnection(TemporalSettings settings) {
        return new TemporalConnection(settings.address(), settings.namespace(), settings.tls(), settings.apiKey());
    }

    @Bean
    @ConditionalOnMissingBean
    ChangeDispatcher apiDispatcher(TemporalConnection temporal) {
        return new ChangeClient(temporal.client())::dispatch;
    }

    @Bean
    @ConditionalOnMissingBean
    OwnershipDispatcher apiOwnership(TemporalConnection temporal) {
        return new OwnershipClient(temporal.client())::dispatch;
    }

    @Bean
    InspectionDispatcher apiInspections(TemporalConnection temporal) {
        return new InspectionClient(temporal.client())::dispatch;
    }
}
