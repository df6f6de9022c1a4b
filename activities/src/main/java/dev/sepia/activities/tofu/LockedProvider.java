package dev.sepia.activities.tofu;

/**
 * A provider as the lock file pins it.
 *
 * @param source the full address, such as {@code registry.opentofu.org/hashicorp/random}
 */
public record LockedProvider(String source, String version) {}
