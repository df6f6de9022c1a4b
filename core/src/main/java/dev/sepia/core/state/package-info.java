/** OpenTofu state, which Sepia holds for each Capsule as a history of sealed StateVersions. None is ever changed or dropped. */
@NullMarked
package dev.sepia.core.state;

import org.jspecify.annotations.NullMarked;
