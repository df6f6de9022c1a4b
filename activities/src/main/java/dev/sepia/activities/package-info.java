/** The side effects of the workflows. An activity does the work and reports it; the ledger decides what may be done. */
@NullMarked
package dev.sepia.activities;

import org.jspecify.annotations.NullMarked;
