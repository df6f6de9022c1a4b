/** The audit trail, the record of tool calls, and the trace from one call back to its commit. */
@NullMarked
package dev.sepia.api.console.audit;

import org.jspecify.annotations.NullMarked;
