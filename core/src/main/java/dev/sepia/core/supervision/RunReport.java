package dev.sepia.core.supervision;

import dev.sepia.core.accesschange.AccessChange;
import dev.sepia.core.apply.Recovery;
import dev.sepia.core.credential.Handouts;
import dev.sepia.core.installconfig.InstallSettings;
import dev.sepia.core.plan.Review;
import dev.sepia.core.plan.SavedPlan;
import dev.sepia.core.plan.SavedPlans;
import dev.sepia.core.run.Run;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Run with what the ledger knows around it.
 *
 * @param plan absent until the plan step has succeeded
 * @param resources absent in lists
 * @param credentials those that the plan was given; absent in lists
 * @param accessChanges absent in lists, and for a drift check
 * @param recovery of this apply, or for a plan, of the unfinished apply that it follows; absent in lists
 */
public record RunReport(
        Run run,
        Context context,
        @Nullable Reviewed plan,
        @Nullable List<SavedPlans.PlannedResource> resources,
        @Nullable List<Handouts.Used> credentials,
        @Nullable List<AccessChange> accessChanges,
        @Nullable Recovery recovery) {

    public record Context(
            String capsuleName,
            String sourceId,
            @Nullable String ref,
            @Nullable String snapshotId,
            @Nullable String commit,
            @Nullable String applyRunId) {}

    public record Reviewed(
            String digest,
            InstallSettings settings,
            SavedPlan.Effect effect,
            Instant expiresAt,
            @Nullable Review review) {}
}
