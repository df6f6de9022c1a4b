package dev.sepia.activities.step;

import dev.sepia.activities.tofu.InitCredentials;
import dev.sepia.activities.tofu.ProviderCredentials;
import dev.sepia.activities.tofu.RunAccess;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.credential.DownloadCredentials;
import dev.sepia.core.credential.Handouts;
import dev.sepia.core.installconfig.CapsuleConfiguration;
import dev.sepia.core.plan.Guard;
import dev.sepia.core.run.Run;
import org.springframework.stereotype.Component;

/** Gathers what a Capsule's Runs may reach. Nothing else hands credentials to OpenTofu. */
@Component
class RunAccesses {
    private final Handouts handouts;
    private final DownloadCredentials downloads;

    RunAccesses(Handouts handouts, DownloadCredentials downloads) {
        this.handouts = handouts;
        this.downloads = downloads;
    }

    RunAccess of(Run run, CapsuleConfiguration configuration, Guard guard) {
        WorkspaceId workspace = run.workspaceId();
        Handouts.Handout handout = handouts.handOut(run, guard);
        return new RunAccess(
                configuration.settings().runnerProfile(),
                workspace.value(),
                new ProviderCredentials(handout.materials(), handout.secrets()),
                new InitCredentials(downloads.git(workspace), downloads.registryTokens(workspace)),
                configuration.secrets());
    }
}
