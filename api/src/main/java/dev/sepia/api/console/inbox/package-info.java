/** What awaits a person: plans, tools that are new or changed, and calls that need confirmation. */
@NullMarked
package dev.sepia.api.console.inbox;

import org.jspecify.annotations.NullMarked;
