/** A change is one request to alter a Capsule, from its plan Run to its apply Run. One workflow carries it, and asks this package before every step. */
@NullMarked
package dev.sepia.core.change;

import org.jspecify.annotations.NullMarked;
