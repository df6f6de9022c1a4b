/** The process, on the Temporal SDK alone. Payloads hold ids and codes: the ledger, not the history, is the authority. */
@NullMarked
package dev.sepia.workflows;

import org.jspecify.annotations.NullMarked;
