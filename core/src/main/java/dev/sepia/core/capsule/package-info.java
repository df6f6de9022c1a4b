/** A Capsule is one installed module. Its row is also the lock that orders every change to it and to its Runs. */
@NullMarked
package dev.sepia.core.capsule;

import org.jspecify.annotations.NullMarked;
