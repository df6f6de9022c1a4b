/** Lets a client repeat a creating request without creating a second record. */
@NullMarked
package dev.sepia.core.idempotency;

import org.jspecify.annotations.NullMarked;
