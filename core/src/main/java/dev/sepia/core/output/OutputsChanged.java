package dev.sepia.core.output;

import dev.sepia.core.capsule.Capsule;
import java.util.Set;

/**
 * Published inside the transaction that records an Output, with its Capsule locked.
 *
 * @param changedNames those that appeared, vanished, became withheld or have another value; withheld values are not compared
 */
public record OutputsChanged(Capsule capsule, Set<String> changedNames) {}
