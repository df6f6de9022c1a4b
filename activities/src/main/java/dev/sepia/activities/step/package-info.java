/** The activities of the change workflow. Each asks the ledger for its turn, and leaves its result or its error there. */
@NullMarked
package dev.sepia.activities.step;

import org.jspecify.annotations.NullMarked;
