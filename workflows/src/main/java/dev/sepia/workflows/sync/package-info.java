/** Syncs one Source at once, when a webhook or a person asks. Polling needs no workflow of its own: it is a sweep. */
@NullMarked
package dev.sepia.workflows.sync;

import org.jspecify.annotations.NullMarked;
