package dev.sepia.core.run;

/** Published inside the transaction that creates a Run or changes its status, with its Capsule locked. */
public record RunChanged(Run run) {}
