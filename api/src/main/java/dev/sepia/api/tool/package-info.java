/** The REST routes of the gateway: tool reviews, the call policy, confirmations and the audit of calls. */
@NullMarked
package dev.sepia.api.tool;

import org.jspecify.annotations.NullMarked;
