/** The named CEL policies that an Interface's {@code policyRef} refers to. One can only narrow what bindings grant, and one that is missing or cannot be evaluated admits nobody. */
@NullMarked
package dev.sepia.core.usepolicy;

import org.jspecify.annotations.NullMarked;
