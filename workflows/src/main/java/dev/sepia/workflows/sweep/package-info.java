/** Recurring work. Each kind has one Temporal Schedule, which starts a workflow that looks in the ledger for what is due. */
@NullMarked
package dev.sepia.workflows.sweep;

import org.jspecify.annotations.NullMarked;
