/** An Interface is a declaration and what its inputs currently resolve to. This package keeps the two in step with the Capsules that own and feed it. */
@NullMarked
package dev.sepia.core.interfaces;

import org.jspecify.annotations.NullMarked;
