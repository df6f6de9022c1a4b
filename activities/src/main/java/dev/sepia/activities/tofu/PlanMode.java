package dev.sepia.activities.tofu;

public enum PlanMode {
    NORMAL,
    DESTROY,
    /** Only looks for what has changed outside OpenTofu. */
    DRIFT
}
