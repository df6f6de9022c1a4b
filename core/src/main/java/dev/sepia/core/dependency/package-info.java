/**
 * Capsules that read other Capsules' Outputs, as variables or as remote state. A producer's change marks its consumers
 * stale and reaches them only through a reviewed plan.
 */
@NullMarked
package dev.sepia.core.dependency;

import org.jspecify.annotations.NullMarked;
