/** The ledger: every record, the rules for changing it, and its storage. It knows neither Temporal nor HTTP. */
@NullMarked
package dev.sepia.core;

import org.jspecify.annotations.NullMarked;
