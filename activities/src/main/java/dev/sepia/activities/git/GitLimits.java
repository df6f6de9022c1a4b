package dev.sepia.activities.git;

import java.time.Duration;

/**
 * How much one checkout may take, submodules included.
 *
 * @param bytes of the files written, and of each repository's download
 * @param listingTime for a remote to list its refs
 */
record GitLimits(long bytes, int files, int submodules, int submoduleDepth, Duration listingTime, Duration time) {
    static final GitLimits STANDARD =
            new GitLimits(1L << 30, 100_000, 100, 5, Duration.ofMinutes(1), Duration.ofMinutes(10));
}
