package dev.sepia.core.capsule;

/** Published inside the transaction that changes a Capsule, with its row locked. A listener that throws undoes the change. */
public record CapsuleChanged(Capsule before, Capsule after) {}
