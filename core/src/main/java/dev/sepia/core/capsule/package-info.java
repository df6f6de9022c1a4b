/** A Capsule is one installed module. This package owns its record, its InstallConfig and its variables. */
@NullMarked
package dev.sepia.core.capsule;

import org.jspecify.annotations.NullMarked;
