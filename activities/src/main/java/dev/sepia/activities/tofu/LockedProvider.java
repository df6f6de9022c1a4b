package dev.sepia.activities.tofu;

/** @param source the full address, such as {@code registry.opentofu.org/hashicorp/random} */
public record LockedProvider(String source, String version) {}
