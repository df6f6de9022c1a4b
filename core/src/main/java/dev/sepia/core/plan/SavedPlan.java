package dev.sepia.core.plan;

import dev.sepia.core.diff.PlanDiff;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installconfig.InstallSettings;
import dev.sepia.core.run.RunId;
import dev.sepia.core.storage.StoredAsJson;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;

/**
 * A finished plan, as it is reviewed. Its files, diff and variables are in the vault.
 *
 * @param id the plan Run's id
 * @param settings what the Capsule's settings become if it is applied
 * @param review absent until the review step has run
 */
public record SavedPlan(
        @Id RunId id,
        String digest,
        InstallSettings settings,
        Guard guard,
        Effect effect,
        Instant expiresAt,
        @Nullable Review review) {

    /**
     * What applying the plan would do.
     *
     * @param providers the version of each provider, by source address
     */
    public record Effect(
            PlanDiff.Summary summary, boolean destructive, String openTofuVersion, Map<String, String> providers)
            implements StoredAsJson {}

    boolean hasExpired() {
        return !expiresAt.isAfter(Instant.now());
    }

    /** Refuses a plan that has expired, or whose inputs are no longer those that were reviewed. */
    public void requireCurrent(Guard now) {
        if (hasExpired()) {
            throw expired();
        }
        guard.require(now);
    }

    public void requireOpenTofu(String version) {
        if (!effect.openTofuVersion().equals(version)) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "opentofu_version_changed",
                    "The plan was made with OpenTofu %s, and this worker has %s. Plan again."
                            .formatted(effect.openTofuVersion(), version));
        }
    }

    SavedPlan with(Review next) {
        return new SavedPlan(id, digest, settings, guard, effect, expiresAt, next);
    }

    SepiaException expired() {
        return ErrorCode.FAILED_PRECONDITION.exception(
                "plan_expired",
                "The plan was not applied by " + expiresAt.truncatedTo(ChronoUnit.SECONDS) + ". Plan again.");
    }
}
