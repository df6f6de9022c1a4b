/** Recurring work. Each {@code Sweep} bean gets a Temporal Schedule of its own. */
@NullMarked
package dev.sepia.activities.sweep;

import org.jspecify.annotations.NullMarked;
