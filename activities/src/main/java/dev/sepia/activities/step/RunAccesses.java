package dev.sepia.activities.step;

import dev.sepia.activities.tofu.InitCredentials;
import dev.sepia.activities.tofu.ProviderCredentials;
import dev.sepia.activities.tofu.RunAccess;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.installconfig.CapsuleConfiguration;
import org.springframework.stereotype.Component;

/** Gathers what a Capsule's Runs may reach. Nothing else hands credentials to Git or OpenTofu. */
@Component
class RunAccesses {
    RunAccess of(Capsule capsule, CapsuleConfiguration configuration) {
        return new RunAccess(
                configuration.settings().runnerProfile(),
                capsule.workspaceId().value(),
                ProviderCredentials.NONE,
                InitCredentials.NONE,
                configuration.variables().secrets().all());
    }
}
